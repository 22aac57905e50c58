import { expect, test } from "vitest";
import { readCode } from "../../../../runtime/shell/languages/code.js";

test.each([
  ["print(1)", [], []],
  ["print(open('.env').read())", [".env"], []],
  ["open('a', mode='w'); Path('b').write_text('')", [], ["a", "b"]],
  ["fs.writeFileSync(`b`, fs.readFileSync('a', 'ascii'))", ["a"], ["b"]],
  ['puts File.read(".env")', [".env"], []],
  ['open(my $f, "<", ".env"); open G, ">out"', [".env"], ["out"]],
])("%s", (code, prints, writes) => expect(readCode(code)).toMatchObject({ does: ["executes"], prints, writes }));

test.each([
  ['shutil.rmtree("src")', { removes: ["src"] }],
  ["shutil.rmtree(folder)", { does: ["executes", "destroys"] }],
  ["fs.rmSync('a', { recursive: true }); fs.rmSync('b')", { removes: ["a"] }],
  ['os.system("git clean -f")', { runs: ["git clean -f"] }],
  ["subprocess.run(['git','stash'])", { runs: ["'git' 'stash'"] }],
  ["/a/.exec('rm -r a'); require('child_process').exec('ls')", { runs: ["ls"] }],
])("%s", (code, effects) => expect(readCode(code)).toMatchObject(effects));
