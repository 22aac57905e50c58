import type { Programs } from "./program.js";

const CONTAINER = `-d|--detach -i|--interactive -t|--tty -T|--no-TTY --rm --init --privileged --read-only -P|--publish-all
  -q|--quiet --build --service-ports -e|--env=env --env-file= -u|--user=text -w|--workdir=text -v|--volume= --mount=
  -p|--publish=text --name=text --network|--net=text --entrypoint=text --platform=text -l|--label=text -m|--memory=text
  -h|--hostname=text --cpus= --gpus= --add-host= --cap-add= --cap-drop= --device= --restart= --pull= --index=`;

const PYTHON_RUN = `--with=text --with-requirements= --from=text -p|--python= --package=text --extra=text --group=text
  --env-file= --project= --directory=dir --index= --spec=text -m|--module --frozen --locked --isolated --all-extras
  --active --offline -q|--quiet -v|--verbose`;

/** Programs that run another command. */
export const RUNNERS: Programs = {
  "command,builtin,noglob,nocorrect": { runs: 0, options: "-p -v -V", unless: "-v -V" },
  exec: { runs: 0, options: "-a=text -c -l" },
  env: { runs: 0, options: "-i|--ignore-environment -0 -v -u|--unset=text -C|--chdir=dir -S|--split-string=text -P=" },
  "sudo,doas,run0": {
    runs: 0,
    interactive: true,
    unless: "-l -v -K -V",
    options: `-u|--user=text -g|--group=text -h|--host=text -p|--prompt=text -C= -D|--chdir=dir -R= -T= -U= -r= -t=
      -A -b -E|--preserve-env -H -i|--login -k -K -l|--list -n|--non-interactive -P -S -s|--shell -v -V`,
  },
  "su,runuser": { runs: 1, interactive: true, options: "-c|--command=code -s|--shell= -g= -l|--login -m -p" },
  "nohup,setsid,unbuffer,chronic,busybox,fakeroot,torsocks,cross-env,pkexec,npm-run": { runs: 0, options: "-f -w -p" },
  time: { runs: 0, options: "-p -v -l -a -f|--format=text -o|--output=out" },
  "nice,ionice": { runs: 0, options: "-n|--adjustment= -c|--class= -t" },
  "timeout,gtimeout": { runs: 1, options: "-s|--signal= -k|--kill-after= --foreground --preserve-status -v" },
  stdbuf: { runs: 0, options: "-i= -o= -e=" },
  caffeinate: { runs: 0, options: "-d -i -m -s -u -t= -w=" },
  "taskset,chrt,chroot,gosu,su-exec,faketime": { runs: 1, options: "-c -a -f -r" },
  flock: { runs: 1, options: "-c|--command=code -w|--timeout= -E= -n -s -x -u -o" },
  "strace,ltrace": { runs: 0, options: "-o=out -e= -p= -s= -u= -E=env -f -c -t -T -v -y" },
  "valgrind,xvfb-run,proxychains,proxychains4,unshare,nsenter,firejail,systemd-run,arch,xcrun,nyc,c8": { runs: 0 },
  script: { runs: 1, options: "-c|--command=code -q -e -a -f" },
  watch: { runs: 0, joins: true, options: "-n|--interval= -d -t -g -e -c -x -b -p" },
  entr: { runs: 0, joins: true, options: "-c -d -n -p -r -s -z" },
  xargs: {
    runs: 0,
    options: `-I|-J=text -a|--arg-file= -d|--delimiter=text -E=text -L= -n|--max-args= -P|--max-procs= -s= -R= -S=
      -0|--null -r|--no-run-if-empty -t|--verbose -p -x -o -i|--replace`,
  },
  parallel: { runs: 0, joins: true, interactive: true, options: "-j|--jobs= -n= -N= -a= -I=text -k -0 -q -u --bar" },
  ssh: {
    runs: 1,
    joins: true,
    interactive: true,
    options: `-i=text -p= -l=text -o=text -F= -J=text -L=text -R=text -D= -b= -c= -E= -e= -m= -O= -S= -W= -w=
      -4 -6 -A -a -C -f -g -K -k -M -N -n -q -T -t -v -X -x -Y`,
  },
  sshpass: { runs: 0, options: "-p=text -f= -e" },
  "tmux new,tmux new-session,tmux send,tmux send-keys,tmux new-window,tmux split-window": {
    runs: 0,
    joins: true,
    options: "-s=text -n=text -t=text -c=dir -d -h -v",
  },
  screen: { runs: 0, options: "-S=text -d -m -L" },
  "npx,pnpx,bunx,npm exec,npm x,pnpm exec,pnpm dlx,yarn exec,yarn dlx,bun x": {
    runs: 0,
    options: "-p|--package=text -c|--call=code -w|--workspace= -y|--yes -q|--quiet --no --bun --workspaces",
  },
  corepack: { runs: 0 },
  dotenv: { runs: 0, options: "-e= -f= -c= -v=env" },
  "uv run,uvx,uv tool run,pipx run": { runs: 0, options: PYTHON_RUN },
  "poetry run,pipenv run,pdm run,hatch run,rye run,pixi run,bundle exec,rbenv exec,pyenv exec,asdf exec,volta run": {
    runs: 0,
  },
  "composer exec,cabal exec,stack exec,opam exec,fnm exec,dotenv run,dotenvx run,doppler run,op run,infisical run": {
    runs: 0,
  },
  "conda run,mamba run,micromamba run": { runs: 0, options: "-n|--name=text -p|--prefix= --cwd=dir --live-stream" },
  "direnv exec,aws-vault exec,rustup run": { runs: 1 },
  "mise exec,mise x,devbox run,pkgx,lerna exec,wsl,minikube,microk8s,k3s,k0s,runuser,railway run,heroku run": {
    runs: 0,
  },
  "yarn run,pnpm run,bun run": { runs: 0, options: "--bun --if-present" },
  "yarn workspace": { runs: 1 },
  "yarn workspaces foreach": { runs: 0, options: "-A|--all -p|--parallel -t|--topological" },
  "nix develop,nix shell": { options: "-c|--command=command" },
  "sg,vagrant ssh,gcloud compute ssh": { options: "-c|--command=code" },
  "nix-shell": { options: "--run|--command=code" },
  [`docker exec,docker container exec,podman exec,nerdctl exec,docker compose exec,docker-compose exec,
  podman compose exec`]: { runs: 1, options: CONTAINER },
  [`docker run,docker container run,podman run,nerdctl run,docker compose run,docker-compose run,
  podman compose run`]: { runs: 1, image: true, options: CONTAINER },
  "kubectl exec,kubectl run,kubectl debug,oc exec": {
    runs: 1,
    options: "-c|--container=text --image=text --restart= --env=env -i|--stdin -t|--tty -q|--quiet --rm --command",
  },
  "git bisect run": { runs: 0 },
  "git submodule foreach": { runs: 0, joins: true, options: "--recursive -q|--quiet" },
  "git rebase,git difftool": { options: "-x|--exec|--extcmd=code --onto=text -i|--interactive" },
  "git filter-branch": { options: "--tree-filter|--index-filter|--msg-filter|--env-filter|--commit-filter=code" },
  nodemon: { options: "-x|--exec=code" },
};

export const SHELLS = "sh bash rbash zsh dash ash ksh mksh csh tcsh fish";

/** Settings of `git -c` whose value git runs. */
export const GIT_COMMAND_SETTINGS =
  /^(?:core\.(?:pager|editor|sshcommand|fsmonitor|askpass)|sequence\.editor|diff\.external|pager\..*|credential\.helper)$/i;

/** Variables whose value programs run. */
export const COMMAND_VARIABLES =
  /^(?:(?:GIT_|GIT_SEQUENCE_)?(?:EDITOR|PAGER)|VISUAL|GIT_SSH_COMMAND|GIT_EXTERNAL_DIFF)$/;

/** By a script's extension, the commands that run it. */
export const INTERPRETERS: ReadonlyMap<string, readonly string[]> = new Map([
  ["sh", ["bash", "sh", "zsh", "source", "."]],
  ["py", ["python", "python3"]],
  ["js", ["node"]],
  ["mjs", ["node"]],
  ["cjs", ["node"]],
]);
