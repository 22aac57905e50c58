/** What Claude Code was seen to fetch without a rule: whole hosts, or one folder of a host. */
const SITES = `agentskills.io angular.io asp.net blazor.net bun.sh claude.com/docs cloud.google.com code.claude.com
  cypress.io d3js.org dev.mysql.com dev.wix.com/docs devcenter.heroku.com developer.android.com developer.apple.com
  developer.mozilla.org doc.rust-lang.org docs.aws.amazon.com docs.djangoproject.com docs.flutter.dev docs.netlify.com
  docs.oracle.com docs.python.org docs.spring.io docs.stripe.com docs.swift.org docs.unity.com docs.unrealengine.com
  dotnet.microsoft.com en.cppreference.com expressjs.com fastapi.tiangolo.com flask.palletsprojects.com
  getbootstrap.com git-scm.com github.com/anthropics gradle.org graphql.org hibernate.org httpd.apache.org
  huggingface.co/docs jestjs.io jquery.com jupyter.org keras.io kotlinlang.org kubernetes.io laravel.com
  learn.microsoft.com matplotlib.org maven.apache.org modelcontextprotocol.io nextjs.org nginx.org nodejs.org numpy.org
  pandas.pydata.org platform.claude.com prisma.io pytorch.org react.dev reactnative.dev reactrouter.com redis.io
  redux.js.org requests.readthedocs.io ruby-doc.org scikit-learn.org selenium.dev spark.apache.org symfony.com
  tailwindcss.com threejs.org tomcat.apache.org vercel.com/docs vuejs.org webpack.js.org www.ansible.com
  www.docker.com www.mongodb.com www.php.net www.postgresql.org www.sqlite.org www.tensorflow.org www.terraform.io
  www.typescriptlang.org`;

export function documentationSites(): string[] {
  return SITES.split(/\s+/);
}

let sites: ReadonlySet<string> | undefined;

export function isDocumentation({ hostname, pathname }: URL): boolean {
  sites ??= new Set(documentationSites());
  if (sites.has(hostname)) return true;
  // A server may decode a slash, a backslash or a dot, and so leave the folder.
  return sites.has(`${hostname}/${pathname.split("/", 2)[1]}`) && !/%(?:25)*(?:2f|5c|2e)/i.test(pathname);
}
