import { expect, test } from "vitest";
import { containsSecret, redactJson, redactSecrets } from "../../runtime/redact.js";

const RANDOM = "A1b2C3d4".repeat(4);

test.each([
  [`gh auth login ghp_${RANDOM}`, "gh auth login [redacted]"],
  [`echo sk-ant-${RANDOM}`, "echo [redacted]"],
  [`echo AKIA${"A1".repeat(8)}`, "echo [redacted]"],
  [`echo eyJ${RANDOM}.${RANDOM}.${RANDOM}`, "echo [redacted]"],
  ["psql postgres://app:hunter2@db/app", "psql postgres://app:[redacted]@db/app"],
  ["curl -H 'Authorization: Bearer abc.def' x", "curl -H 'Authorization: Bearer [redacted]' x"],
  ["curl -H 'Cookie: id=1; s=2' x", "curl -H 'Cookie: [redacted]' x"],
  ["curl -H 'X-Api-Key: abc123' x", "curl -H 'X-Api-Key: [redacted]' x"],
  ["curl -s -u me:hunter2 x", "curl -s -u me:[redacted] x"],
  ["PGPASSWORD='two words' psql", "PGPASSWORD=[redacted] psql"],
  ["AWS_SECRET_ACCESS_KEY=abc/def aws s3 ls", "AWS_SECRET_ACCESS_KEY=[redacted] aws s3 ls"],
  ["DB_PW=x make", "DB_PW=[redacted] make"],
  ['TOKEN=\\"a b\\" make', "TOKEN=[redacted] make"],
  ["redis-cli -h db -a hunter2 ping", "redis-cli -h db -a [redacted] ping"],
  ["`login ghp_A1b2…`", "`login [redacted]…`"],
  ["DB_PASS=x make", "DB_PASS=[redacted] make"],
  ["tool --api-key abc --verbose", "tool --api-key [redacted] --verbose"],
  ["curl 'x?token=abc&page=2'", "curl 'x?token=[redacted]&page=2'"],
  ['{"password": "hunter2"}', '{"password": [redacted]}'],
  ["mysql -u root -phunter2 app", "mysql -u root -p[redacted] app"],
  ["a -----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- b", "a [redacted] b"],
  ["git clone https://hunter2x@github.com/a/b", "git clone https://[redacted]@github.com/a/b"],
  ["git clone https://TOKEN:x-oauth-basic@a.test/b", "git clone https://[redacted]:[redacted]@a.test/b"],
  ["az login -u me -p hunter2", "az login -u me -p [redacted]"],
  ["helm registry login a.test -p hunter2", "helm registry login a.test -p [redacted]"],
  ["gh secret set A --body hunter2", "gh secret set A --body [redacted]"],
  ["az keyvault secret set --name a --value 'a b'", "az keyvault secret set --name a --value [redacted]"],
  ["echo hunter2 | docker login --password-stdin", "echo [redacted] | docker login --password-stdin"],
  ["printf '%s' hunter2 | gh secret set A", "printf '%s' [redacted] | gh secret set A"],
  ["gh auth login --with-token <<< hunter2", "gh auth login --with-token <<< [redacted]"],
  [
    "kubectl create secret generic a --from-literal=k=hunter2 --from-literal l=hunter3",
    "kubectl create secret generic a --from-literal=k=[redacted] --from-literal l=[redacted]",
  ],
  ["npm config set //a.test/:_authToken hunter2", "npm config set //a.test/:_authToken [redacted]"],
  ["git config --global github.token hunter2", "git config --global github.token [redacted]"],
  ["vault login hvs.hunter2", "vault login [redacted]"],
  [`echo hvs.${RANDOM}`, "echo [redacted]"],
])("redacts %s", (text, redacted) => {
  expect(redactSecrets(text)).toBe(redacted);
  expect(containsSecret(text)).toBe(true);
  expect(containsSecret(redacted)).toBe(false);
});

test.each([
  "git commit -m 'refresh the token: it expires'",
  'curl -H "Authorization: Bearer $TOKEN" x',
  "TOKEN=$(gh auth token) make",
  "Bash(TOKEN=* make *)",
  "docker login --password-stdin registry",
  "git checkout task-list-for-the-next-release",
  "curl http://localhost:3000/a@b",
  "mkdir -p build",
  "git clone https://jane@a.test/b ssh://git@a.test/b",
  "cargo test login -p auth",
  "vault login -method=oidc",
  "gh secret set A --body * && gh secret set API_TOKEN < a.txt",
  'echo "$TOKEN" | docker login --password-stdin',
  "echo done | cat && docker login --password-stdin",
  "kubectl create configmap a --from-literal=k=v",
  "git config github.token 2>/dev/null",
])("leaves %s", (text) => {
  expect(redactSecrets(text)).toBe(text);
});

test("redacts the strings and the secret fields of a tool's input", () => {
  const input = { steps: ["TOKEN=abc make"], apiKey: "abc", limit: 3, parent: null };
  expect(redactJson(input)).toEqual({ steps: ["TOKEN=[redacted] make"], apiKey: "[redacted]", limit: 3, parent: null });
});
