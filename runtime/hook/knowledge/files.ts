import type { Programs } from "./program.js";

const SEARCH = `-e|--regexp=script -f|--file=script -A= -B= -C= -m|--max-count= --exclude=text --exclude-dir=text`;

/** What common commands do with the files that they name. */
export const FILE_COMMANDS: Programs = {
  [`echo,printf,:,true,false,test,[,cd,pushd,basename,dirname,which,type,export,declare,local,readonly,unset,set,read,alias,
  trap,eval,sleep,seq,expr,tr,kill,pkill,pgrep,man,exit,return,realpath,readlink,date,fd,locate`]: { files: "none" },
  "ls,stat,du,tree,file": { files: "list", options: "-I|--ignore|--exclude=text" },
  find: { files: "list", singleDash: true, writesWith: "-delete" },
  [`cat,tac,nl,less,more,bat,od,xxd,hexdump,strings,base64,base32,wc,uniq,rev,paste,join,comm,cmp,diff,column,fold,fmt,pr,
  expand,unexpand,md5sum,sha1sum,sha256sum,sha512sum,shasum,cksum,zcat,iconv,source,.`]: { files: "read" },
  "head,tail": { files: "read", options: "-n|--lines= -c|--bytes=" },
  cut: { files: "read", options: "-d|--delimiter=text -f|--fields= -c= -b=" },
  sort: { files: "read", options: "-o|--output=out -t=text -k= -r|--reverse" },
  tar: { files: "tree", options: "-C|--directory=dir -f|--file= --exclude=text -x|--extract -c -z -v" },
  "zip,7z": { files: "tree", options: "-x|--exclude=text" },
  unzip: { files: "read", options: "-d=out -o -q" },
  "grep,egrep,fgrep,zgrep": { files: "script", abbreviates: true, options: `${SEARCH} --include= -r|-R|--recursive` },
  "rg,ag,ack": {
    files: "script",
    options: `${SEARCH} -g|--glob= -t|--type=text -T=text -r|--replace=text --pre=code
 --max-depth= -d= -j= -M= --color=text --sort=text`,
  },
  "sed,gsed": {
    files: "script",
    abbreviates: true,
    writesWith: "-i",
    options: "-e|--expression=script -f|--file=script -i|--in-place=attached -n -E|-r",
  },
  "awk,gawk,mawk,nawk": { files: "script", writesWith: "inplace", options: "-f=script -F=text -v=text -i=text" },
  "jq,yq": {
    files: "script",
    writesWith: "-i",
    options: "-i|--inplace -f|--from-file=script --arg=text --argjson=text --indent= -r -c -e -s -n",
  },
  "cp,install,ln": {
    files: "copy",
    abbreviates: true,
    options: "-t|--target-directory=out -r|-R|--recursive -f|--force -a -s -m=",
  },
  "rsync,scp": {
    files: "copy",
    options: "-e|--rsh=text -i=text -P --exclude=text --delete -a|--archive -r|--recursive",
  },
  rm: { files: "write", abbreviates: true, options: "-r|-R|--recursive -f|--force -d|--dir -i -v|--verbose" },
  "chmod,chown,chgrp": { files: "write", abbreviates: true, options: "-R|--recursive -f -v" },
  mv: { files: "move", abbreviates: true, options: "-t|--target-directory=out -f|--force" },
  "rmdir,mkdir,touch,tee,sponge,unlink,shred,truncate,vi,vim,nano,ed,patch": {
    files: "write",
    abbreviates: true,
    options: "-f|--force -a|--append -p|--parents",
  },
};

/** Calls in a one-line Python, Node, Ruby or Perl program that open a file by its literal name, which is group 2. */
export const OPENING_CALL =
  /\b(open|Path|(?:read|write|append)File(?:Sync)?|File\.(?:read|readlines|write)|dotenv_values|load_dotenv)\(\s*["']([^"'\n]+)["'](\s*,\s*["'][wa]|\)\.write)?/g;
