import type { Programs } from "./program.js";

const MESSAGE = "-m|--message=text -F|--file=";

const KUBERNETES = `-n|--namespace=text --context|--kube-context=text --cluster=text --user=text --kubeconfig= -s|--server=text
  --token=text --as=text --request-timeout= -v= -o|--output=text -l|--selector=text -f|--filename= -A|--all-namespaces
  --all --force --insecure-skip-tls-verify`;

/** The option syntax of developers' tools. An option that is not listed is read both with and without a value. */
export const TOOLS: Programs = {
  git: {
    subcommands: true,
    leading: true,
    abbreviates: true,
    options: `-C=dir -c=text --git-dir= --work-tree= --namespace= --config-env=text --attr-source= --exec-path -p|--paginate
      -P|--no-pager --bare --literal-pathspecs --glob-pathspecs --icase-pathspecs --no-optional-locks --no-replace-objects`,
  },
  "git push": {
    files: "none",
    options: `-f|--force -d|--delete -u|--set-upstream -n|--dry-run -q|--quiet -v|--verbose -o|--push-option=text --repo=text
      --receive-pack|--exec=code --all --tags --mirror --prune --follow-tags --force-with-lease --force-if-includes --atomic`,
  },
  "git commit": {
    options: `${MESSAGE} -n|--no-verify -a|--all -s|--signoff -q|--quiet -v|--verbose -e|--edit --amend --allow-empty
      -u|--untracked-files=attached -S|--gpg-sign=attached
      -C|--reuse-message=text -c=text -t|--template= --author=text --date=text --fixup=text --squash=text --trailer=text`,
  },
  "git tag": { files: "none", options: `${MESSAGE} -d|--delete -f|--force -a|--annotate -l|--list -s|--sign` },
  "git merge,git notes,git stash": { options: `${MESSAGE} --abort --squash -u|--include-untracked -q|--quiet` },
  "git branch": { files: "none", options: "-d|--delete -D -f|--force -m|--move -a|--all -r|--remotes -v|--verbose" },
  "git switch": { files: "none", options: "-c|--create=text -C|--force-create=text -f|--force|--discard-changes" },
  "git checkout": { files: "restore", writesWith: "--", options: "-b=text -B=text -f|--force -q|--quiet" },
  "git restore,git rm,git mv": { files: "write", options: "-s|--source=text -f|--force -r -S|--staged --cached" },
  "git worktree,cargo install,docker image prune,docker container prune,docker volume prune": { options: "-f|--force" },
  "git reset": { options: "--hard --soft --mixed --keep --merge -q|--quiet" },
  "git clean": { options: "-f|--force -d -x -X -n|--dry-run -e|--exclude=text" },
  "git add": { options: "-f|--force -A|--all -u|--update -p|--patch" },
  "git log,git show,git diff": {
    options: "-S=text -G=text --grep=text --author=text --format=text -n|--max-count= --output=out",
  },
  "git grep": { files: "script", options: "-e=script -f=script -A= -B= -C=" },
  "git check-ignore,git ls-files,git status,git fetch,git pull,git remote": { files: "none" },
  "git config": { files: "none", options: "--global --local --system --add --get --unset -f|--file=" },
  "docker,podman,nerdctl": {
    subcommands: true,
    leading: true,
    options:
      "-H|--host=text -c|--context=text --config= -l|--log-level= --tlscacert= --tlscert= --tlskey= -D|--debug --tls --tlsverify",
  },
  "docker compose,docker-compose,podman compose": {
    subcommands: true,
    leading: true,
    options:
      "-f|--file= -p|--project-name=text --profile=text --env-file= --project-directory= --progress= --ansi= --dry-run",
  },
  "docker compose down,docker-compose down": { options: "-v|--volumes --remove-orphans --rmi= -t|--timeout=" },
  "docker rm,docker rmi,docker system prune,docker volume rm": {
    files: "none",
    options: "-f|--force -a|--all -v|--volumes",
  },
  "docker inspect,docker ps,docker images": { files: "none", options: "-f|--format|--filter=text" },
  "kubectl,oc,helm": { subcommands: true, options: KUBERNETES },
  "terraform,tofu,terragrunt": {
    subcommands: true,
    singleDash: true,
    options: "-chdir=dir -var=text -var-file= -target=text -out=out -state= -auto-approve -destroy -json",
  },
  pulumi: { subcommands: true, options: "-C|--cwd=dir -s|--stack=text -y|--yes -m|--message=text --non-interactive" },
  aws: {
    subcommands: true,
    abbreviates: true,
    options: `--profile=text --region=text --output=text --query=text --endpoint-url=text --color= --ca-bundle=
      --cli-read-timeout= --cli-connect-timeout= --cli-binary-format= --debug --recursive --force --dryrun`,
  },
  "gcloud,gsutil": {
    subcommands: true,
    options:
      "--project=text --account=text --configuration=text --format=text --verbosity= --zone= --region= -q|--quiet -m",
  },
  az: {
    subcommands: true,
    options:
      "--subscription=text -g|--resource-group=text -n|--name=text -o|--output=text --query=text -y|--yes --debug --verbose",
  },
  gh: {
    subcommands: true,
    options: `-R|--repo=text --hostname=text -t|--title=text -b|--body=text --body-file= --notes=text -q|--jq=text --json=text
      --search=text --comment=text --label=text --admin --yes --squash --auto`,
  },
  "gh search": { files: "none" },
  "gh release": { options: "-n|--notes=text" },
  "gh api": { options: "-X|--method=text -H|--header=text -f|--raw-field=text -F|--field= --input=" },
  npm: {
    subcommands: true,
    abbreviates: true,
    options: `-C|--prefix= -w|--workspace= --registry=text --loglevel= --userconfig= --cache= --tag=text --access= --otp=text
      -m|--message=text -g|--global -f|--force -s|--silent -q|--quiet -y|--yes -D|--save-dev --workspaces --dry-run --if-present`,
  },
  "pnpm,yarn,bun": {
    subcommands: true,
    runs: 0,
    implies: "run",
    unless: `add audit bin build cache config create dev env help i import info init install link list ln ls node outdated
      pack patch publish rebuild remove rm set start store test un uninstall unlink up update upgrade version why`,
    options: `-C|--dir|--cwd=dir -F|--filter=text --registry=text --reporter= -r|--recursive -w|--workspace-root -g|--global
      -s|--silent -D|--dev|--save-dev --force`,
  },
  uv: {
    subcommands: true,
    options: "--directory=dir --project= --config-file= --cache-dir= --color= -q|--quiet -v|--verbose --offline -n",
  },
  "pip,pip3": {
    subcommands: true,
    abbreviates: true,
    options: "-r|--requirement= -i|--index-url=text --proxy=text --python= -q|--quiet -U|--upgrade --user",
  },
  "python,python3": { options: "-c=program -m=text -W=text -X=text -u -B -I -E -s -S -O -q" },
  "node,deno,tsx": { options: "-e|--eval=program -p|--print=program -r|--require= --env-file=" },
  "perl,ruby": { writesWith: "-i", options: "-e|-E=program -i=attached -I= -M=text -n -p -l -a -w" },
  cargo: {
    subcommands: true,
    options:
      "-C=dir --config=text -Z= --color= --manifest-path= -p|--package=text -q|--quiet -v|--verbose --locked --offline --release",
  },
  go: { subcommands: true, singleDash: true, options: "-C=dir -o=out -run=text -tags=text" },
  "java,openssl,ffmpeg,xcodebuild,sqlite3,gcc,g++,clang,cc": { singleDash: true },
  "make,gmake": {
    subcommands: true,
    tasks: true,
    abbreviates: true,
    options: "-C|--directory=dir -f|--file= -I= -o= -W= -B -k -s|--silent -n|--dry-run -e -i -w",
  },
  "just,rake,rails,mvn,gradle,gradlew": { tasks: true, options: "-f|--file|--justfile= -p= -x=text -q|--quiet" },
  systemctl: { subcommands: true, options: "-H|--host=text -M= -t|--type= --user --system --now -f|--force -q" },
  curl: {
    downloads: true,
    options: `-X|--request=text -H|--header=text -d|--data|--data-binary|--data-urlencode= --data-raw=text -F|--form= -u|--user=text
      -o|--output=out -T|--upload-file= -A|--user-agent=text -w|--write-out=text -K|--config= -k|--insecure -s|--silent -S -L|--location -f|--fail`,
  },
  wget: {
    downloads: true,
    abbreviates: true,
    options: "-O|--output-document=out -o=out --post-file= --header=text -q|--quiet",
  },
  psql: { options: "-c|--command=text -d|--dbname=text -h|--host=text -U|--username=text -f|--file= -o=out" },
  "prettier,gofmt,goimports,shfmt,biome": { writesWith: "-w --write", options: "-w|--write -c|--check" },
  "eslint,stylelint,oxlint,ruff": { writesWith: "--fix", options: "--fix --ignore-pattern=text --exclude=text" },
  "jest,vitest,mocha,playwright": { options: "-t|--testNamePattern=text -g|--grep=text" },
  "coverage run": { options: "-m=command" },
  pytest: { options: "-k=text -m=text" },
};
