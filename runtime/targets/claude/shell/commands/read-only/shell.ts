import { listHas } from "../words.js";
import { type Forms, only } from "./form.js";

/** The shell's own commands, and the small programs that glue scripts together. */
export const SHELL: Forms = {
  echo: { globs: true },
  "expr, false, seq, sleep, true, type": {},
  cd: { globs: true, accepts: (texts) => texts.length <= 1 && !/^-./.test(texts[0] ?? "") },
  pwd: only(/^$/),
  history: only(/^\d*$/),
  printf: { accepts: isPlainPrintf },
  test: {
    flags: {
      values: "-b -c -d -e -f -g -h -k -n -p -r -s -u -w -x -z -G -L -N -O -S -ef -nt -ot -eq -ne -lt -le -gt -ge",
      numbers: "-t",
      end: "never",
    },
    // A `[` could be an array subscript, which the shell evaluates.
    accepts: (texts) => !texts.some((text) => text.includes("[")),
  },
  xargs: {
    flags: {
      switches: "-0 -r -t -x",
      numbers: "-n -L -P",
      matching: { "-d": /^.$/, "-E": /^EOF$/, "-I": /^\{\}$/ },
      end: "operand",
    },
    accepts: (texts, [target], guardsReads) =>
      target === undefined
        ? texts.at(-1) !== "--"
        : listHas("echo printf", target) || (!guardsReads && listHas("wc grep egrep fgrep head tail", target)),
  },
  help: { flags: { switches: "-d" }, accepts: (_, topics) => !topics.some((topic) => /[/\\~]/.test(topic)) },
  man: {
    flags: { switches: "-a -d -f -h -k -w --all --apropos --whatis", values: "-s -S" },
    accepts: (texts) =>
      texts.some((text) => /^(?:-[a-z]*[fk]|--apropos|--whatis)/.test(text)) ||
      !texts.some((text) => /[/\\~]/.test(text)),
  },
  tput: {
    flags: { switches: "-x -V", values: "-T" },
    accepts: (_, capabilities) => !capabilities.some((capability) => DISRUPTIVE_CAPABILITY.test(capability)),
  },
};

/** These reset or clear the terminal, run a program, print, or program a key. */
const DISRUPTIVE_CAPABILITY =
  /^(?:init|reset|[ir]s[123]|iprog|[ir]f|clear|flash|mc[045]|mc5[ip]|pf(?:key|loc|xl?)|[sr]mcup)$/;

const CONVERSION = /%[-+ #'\d.*hlLjztq]*(.?)/gs;
const NUMERAL = /^[-+]?(?:0[xX][\da-fA-F]+|(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)$/;

/** A shell evaluates the argument of a numeric conversion, so with one of those, all arguments have to be numerals. */
function isPlainPrintf(texts: readonly string[]): boolean {
  if (texts[0] !== "--" && texts[0]?.startsWith("-")) return false;
  const [format = "", ...values] = texts[0] === "--" ? texts.slice(1) : texts;
  if (/\$|\\[uU]/.test(format)) return false;
  const conversions = Array.from(format.matchAll(CONVERSION), ([conversion]) => conversion);
  if (conversions.some((conversion) => conversion.endsWith("\\"))) return false;
  const isNumeric = conversions.some((conversion) => /\*|[diouxXeEfFgGaAn]$/.test(conversion));
  return !isNumeric || values.every((value) => NUMERAL.test(value));
}
