// Other ways to write what a rule's author wrote.

/** Packages, images and launchers that stand for a program of another name. */
export const PROGRAM_NAMES: ReadonlyMap<string, string> = new Map([
  ["awscli", "aws"],
  ["aws-cli", "aws"],
  ["azure-cli", "az"],
  ["aws-cdk", "cdk"],
  ["firebase-tools", "firebase"],
  ["netlify-cli", "netlify"],
  ["hub", "git"],
  ["py", "python"],
]);

/** Each line lists ways to write the same command. */
export const SYNONYMS = `npm install,npm i,npm add,npm in,npm isntall
npm uninstall,npm remove,npm rm,npm un,npm r,npm unlink
npm publish,npm pub,npm publi,npm publis
npm run,npm run-script,npm rum,npm urn
npm test,npm t,npm tst,npm run test
npx,npm exec,npm x
pnpm install,pnpm i
pnpm remove,pnpm rm,pnpm uninstall,pnpm un
bun install,bun i
yarn publish,yarn npm publish
pip,pip3
python,python3
make,gmake
sed,gsed
docker compose,docker-compose
docker run,docker container run
docker exec,docker container exec
docker rm,docker container rm,docker container remove
docker kill,docker container kill
docker stop,docker container stop
docker rmi,docker image rm,docker image remove
docker push,docker image push
docker build,docker image build,docker buildx build
docker volume rm,docker volume remove
helm uninstall,helm delete,helm del,helm un
git add,git stage
git remote remove,git remote rm
git config,git config set
npm ci,npm clean-install
gh pr create,gh pr new
serverless,sls
fly,flyctl
gcloud beta,gcloud alpha,gcloud
brew uninstall,brew remove,brew rm
apt,apt-get
gradle,gradlew
mvn,mvnw`;

/** Arguments that together do what an option does: `[command, arguments, the options that they stand for]`. */
export const IMPLIED_OPTIONS: readonly (readonly [string, readonly RegExp[], string])[] = [
  ["git push", [/^\+./], "--force -f"],
  ["git push", [/^:./], "--delete -d"],
  ["git branch", [/^-D$/], "--delete -d --force -f"],
  ["git branch", [/^-d$/, /^-f$/], "-D"],
  ["npm", [/^--location=global$/], "--global -g"],
];

/** An option with which a command does the work of another: `[command, option, the other]`. */
export const IMPLIED_COMMANDS: readonly (readonly [string, string, string])[] = [
  ["terraform apply", "-destroy", "terraform destroy"],
  ["docker buildx build", "--push", "docker push"],
  ["docker build", "--push", "docker push"],
  ["tofu apply", "-destroy", "tofu destroy"],
];

/** What an operand can start with and still name the same thing, as `HEAD:main` names the branch `main`. */
export const OPERAND_PREFIXES: ReadonlyMap<string, RegExp> = new Map([
  ["git push", /^(?!-)\+?(?:[^:]*:)?(?:refs\/heads\/)?/],
  ["chmod", /^0(?=\d{3}$)/],
]);

const SIGNALS = ["-9 -KILL KILL -SIGKILL SIGKILL"];

/** By command, groups of words that mean the same among its arguments. */
export const WORD_GROUPS: ReadonlyMap<string, readonly string[]> = new Map([
  [
    "kubectl",
    `namespace namespaces ns,pod pods po,deployment deployments deploy,service services svc,secret secrets,node nodes no,
    configmap configmaps cm,statefulset statefulsets sts,persistentvolumeclaim persistentvolumeclaims pvc`.split(","),
  ],
  ["kill", SIGNALS],
  ["pkill", SIGNALS],
  ["killall", SIGNALS],
]);

/** Options in their own right, which are never short for a longer one such as `--force-with-lease`. */
export const WHOLE_OPTIONS =
  /^--(?:force|all|delete|prune|no-verify|tags?|set|save|global|file|user|dry-run|output|ff)$/;
