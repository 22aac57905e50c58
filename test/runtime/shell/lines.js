import fc from "fast-check";

const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Shell lines that run only `names` and builtins, write no file, and always end. */
export function lines(names) {
  const name = fc.constantFrom(...names);
  const pick = (...choices) => fc.constantFrom(...choices);
  const shaped = (inputs, ...shapes) =>
    fc.tuple(pick(...shapes), ...inputs).map(([shape, ...parts]) => shape(...parts));
  const plain = pick(
    ...String.raw`a -v --bad --b\ad $'--b\x61d' --{bad,ok} '' $x "$x" $y "$y" --$y $x$y "$@" $1 $? $((1+2)) \; \# a#b ~ *`.split(
      " ",
    ),
    ...'${x} ${x:-a} ${z:---bad} ${x#a} ${x%d}d ${x:+--bad} ${x[@]} "${x[1]}" ${x/a/b} ${x:1} ${#x} "${x=--bad}"'.split(
      " ",
    ),
  );
  const value = fc.oneof(name, pick("--bad", "bad", "a--bad", "'a --bad'", "1", '""', "$y", '"$x"', "(a --bad)"));
  const { list } = fc.letrec((tie) => {
    const depth = { maxDepth: 2, depthIdentifier: "line" };
    const word = fc.oneof(
      depth,
      { weight: 8, arbitrary: plain },
      shaped(
        [tie("list")],
        (it) => `$( ${it} )`,
        (it) => `"a $( ${it} )"`,
        (it) => `\`${it.replaceAll(/[\\`$]/g, "\\$&")}\``,
        (it) => `"\${z:-$( ${it} )}"`,
        (it) => `$(( $( ${it} ) + 1 ))`,
        (it) => quoted(`$( ${it} )`),
      ),
    );
    const run = shaped(
      [name, word, word],
      (...words) => words.join(" "),
      (a, b) => `${a} ${b} 2>&1`,
      (a, b) => `${a} <<< ${b}`,
      (a, b) => `${a} \\\n ${b}`,
    );
    const assignment = shaped(
      [pick("x", "y"), value],
      (x, v) => `${x}=${v}`,
      (x, v) => `${x}=${v}`,
      (x, v) => `${x}+=${v}`,
      (x, v) => `export ${x}=${v}`,
      (x, v) => `${x}=${v} :`,
      (x, v) => `_=${v}; : --bad; ${x}=$_`,
      (x, v) => `${x}=${v}; (( 0 && (${x} = 1) ))`,
    );
    const simple = fc.oneof(
      { weight: 6, arbitrary: run },
      { weight: 4, arbitrary: assignment },
      shaped(
        [word],
        (w) => `[ -n ${w} ]`,
        (w) => `[[ ${w} == a ]]`,
        (w) => `[[ ${w} -eq 1 ]]`,
        (w) => `test ${w}`,
        (w) => `: ${w}`,
        (w) => `set -- ${w}`,
        (w) => `read x <<< ${w}`,
      ),
      shaped(
        [name],
        (n) => `x='z[$(${n})]'`,
        (n) => `printf -v x ${n}`,
        (n) => `command ${n} $x`,
      ),
      pick("$x a", "(( x ))", "break", "continue", "exit 1", "shift", "unset x", "false", "set -e"),
    );
    const compound = shaped(
      [tie("list"), tie("list"), word],
      (a) => `( ${a} )`,
      (a) => `{ ${a}; }`,
      (a) => `{ ! { ${a}; }; }`,
      (a, b) => `if ${a}; then ${b}; fi`,
      (a, b) => `if b2; then ${a}; else ${b}; fi`,
      (a, _, w) => `for x in a ${w}; do ${a}; done`,
      (a) => `for y in 1 2; do ${a}; done`,
      (a) => `for ((i${a.length}=0; i${a.length}<2; i${a.length}++)); do ${a}; done`,
      (a, b, w) => `case ${w} in a) ${a} ;& *) ${b} ;; esac`,
      (a) => `eval ${quoted(a)}`,
      (a, _, w) => `{ g${a.length}() { ${a}; }; g${a.length} ${w}; }`,
      (a) => `{ : <<END\n$( ${a} )\nEND\n}`,
      (a) => `{ : <<'END'\n$( ${a} )\nEND\n}`,
    );
    const command = fc.oneof(depth, { weight: 3, arbitrary: simple }, compound);
    const joint = pick("; ", "; ", "\n", " && ", " || ", " | ", " # a1\n");
    return {
      list: fc
        .tuple(command, fc.array(fc.tuple(joint, command), { maxLength: 3 }))
        .map((parts) => parts.flat(2).join("")),
    };
  });
  return list;
}
