import type { Programs } from "./program.js";

const SEARCH = `-e|--regexp=script -f|--file=script -A= -B= -C= -m|--max-count= --exclude=text --exclude-dir=text`;

/** What common commands do with the files that they name. */
export const FILE_COMMANDS: Programs = {
  [`echo,printf,:,true,false,test,[,cd,pushd,basename,dirname,which,type,export,declare,local,readonly,unset,set,read,alias,
  trap,eval,sleep,seq,expr,tr,kill,pkill,pgrep,man,exit,return,realpath,readlink,date`]: { files: "none" },
  "ls,stat,du,tree,file": { files: "list", options: "-I|--ignore|--exclude=text" },
  find: { files: "list", singleDash: true },
  [`cat,tac,nl,less,more,bat,od,xxd,hexdump,strings,base64,base32,wc,uniq,rev,paste,join,comm,cmp,diff,column,fold,fmt,pr,
  expand,unexpand,md5sum,sha1sum,sha256sum,sha512sum,shasum,cksum,zcat,iconv,source,.`]: { files: "read" },
  "head,tail": { files: "read", options: "-n|--lines= -c|--bytes=" },
  cut: { files: "read", options: "-d|--delimiter=text -f|--fields= -c= -b=" },
  sort: { files: "read", options: "-o|--output=out -t=text -k= -r|--reverse" },
  "tar,zip,7z": { files: "tree", options: "-C|--directory= -x|--exclude=text" },
  "grep,egrep,fgrep,zgrep": { files: "script", abbreviates: true, options: `${SEARCH} --include= -r|-R|--recursive` },
  "rg,ag,ack": { files: "script", options: `${SEARCH} -g|--glob= -t|--type=text -T=text -r|--replace=text --pre=code` },
  "sed,gsed": {
    files: "script",
    abbreviates: true,
    options: "-e|--expression=script -f|--file=script -i|--in-place -n -E|-r",
  },
  "awk,gawk,mawk,nawk": { files: "script", options: "-f=script -F=text -v=text" },
  "jq,yq": { files: "script", options: "-f|--from-file=script --arg=text --argjson=text --indent= -r -c -e -s -n" },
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
  "mv,rmdir,mkdir,touch,tee,unlink,shred,truncate,vi,vim,nano,ed,patch": {
    files: "write",
    abbreviates: true,
    options: "-f|--force -a|--append -p|--parents",
  },
};
