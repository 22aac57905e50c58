// Calls that take the hook through the code that most real ones need. They are decided, and neither run nor logged.
import { type Hook, respondToClaude } from "./respond.js";

const LINES = [
  'cd . && git status --short && git diff HEAD~1 -- "src/a b.ts" | head -n 5; git log --oneline -3 2>/dev/null || true',
  "CI=1 timeout 60 npm test -- --run 2>&1 | tail -20; npx tsc --noEmit; uv run pytest -q tests/; make lint",
  "grep -rn 'a$' .claude --include='*.ts' | sed -n '1,5p' | awk '{print $1}' | sort -u | jq -r .a",
  'for f in .claude/*.json; do echo "== $f ${f%.json} $?"; wc -l < "$f"; done; x=$(pwd); [ -f ~/a ] && (ls -la "$x")',
  "git add -A && git commit -m \"$(cat <<'EOF'\nA message\nEOF\n)\" && git push -u origin main",
  "python3 - <<'EOF' > out.txt\nprint(1)\nEOF\nmkdir -p tmp/a && cp a tmp/a/ && rm -rf tmp/a",
  "find .claude -type f -name '*.ts' -not -path '*/a/*' | xargs cat; curl -s http://localhost:3000/a; cat .env",
  "if gh pr view 1 --json state; then bash -c 'git reset --hard'; fi",
];

export function decideSamples({ table, ...rest }: Hook): void {
  const hook = {
    ...rest,
    table: { ...table, hook: table.hook && { ...table.hook, log: undefined, observe: undefined } },
  };
  const calls = [
    ...LINES.map((command) => ({ tool_name: "Bash", tool_input: { command } })),
    ...["Read", "Edit"].map((tool_name) => ({ tool_name, tool_input: { file_path: "a.ts" } })),
  ];
  for (const call of calls) respondToClaude(hook, call);
}
