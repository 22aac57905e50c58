// Programs that handle keys and certificates, or print the environment.
import type { ProgramSpec } from "./spec.js";

const SECRET_NAMES = ["*token*", "*secret*", "*passw*", "*credential*", "*key", "*_pass", "*_pwd", "*_pat", "*auth",
  "*dsn", "*database_url", "*database_uri", "redis_url", "mongo*_uri", "mongo*_url"];
const READS = { does: ["reads"] } as const;

const specs: readonly ProgramSpec[] = [
  {
    ...READS,
    names: ["printenv"],
    switches: [["-0", "--null"]],
    operands: ["text..."],
    cases: [{ most: 0, does: ["reveals"] }, { operand: SECRET_NAMES, does: ["reveals"] }],
    examples: { printenv: ["reveals"], "printenv PATH": ["reads"], "printenv GH_TOKEN": ["reveals"] },
  },
  {
    names: ["envsubst"],
    operands: ["text"],
    examples: { envsubst: ["unknown"] },
  },
  {
    names: ["openssl"],
    syntax: ["single-dash"],
    switches: ["-noout", "-text"],
    values: ["-inform", "-outform"],
    options: [
      { names: ["-in"], value: "print" },
      { names: ["-out", "-keyout"], value: "write" },
      { names: ["-CAfile", "-key", "-config"], value: "use" },
    ],
    cases: [{ option: ["-config"], unknown: true }],
    subcommands: [
      { ...READS, names: ["version", "ciphers"], switches: ["-a", "-v", "-d"], operands: ["text"] },
      {
        ...READS,
        names: ["x509", "crl", "req"],
        switches: ["-subject", "-issuer", "-dates", "-startdate", "-enddate", "-serial", "-fingerprint", "-sha1",
          "-sha256", "-hash", "-pubkey", "-modulus", "-purpose", "-verify", "-subject_hash", "-issuer_hash", "-email",
          "-ocsp_uri"],
        values: ["-ext", "-checkend", "-checkhost", "-nameopt"],
        // They show a certificate, and never a key that is in the same file.
        optionRoles: { "-in": "use" },
      },
      { ...READS, names: ["verify"], values: ["-untrusted"], operands: ["use..."] },
      { ...READS, names: ["rand"], switches: ["-hex", "-base64"], operands: ["text"] },
      { ...READS, names: ["dgst", "md5", "sha1", "sha256", "sha512"], switches: ["-md5", "-sha1", "-sha256", "-sha384",
        "-sha512", "-binary", "-hex", "-r"],
        operands: ["read..."] },
      { ...READS, names: ["base64"], switches: ["-d", "-e", "-A"] },
      { names: ["rsa", "ec", "pkey", "pkcs8", "pkcs12"], cases: [{ without: ["-out", "-noout", "-pubout", "-pubin",
        "-nokeys"], does: ["reveals"] },
        { option: ["-text"], without: ["-out", "-pubin"], does: ["reveals"] }] },
      {
        names: ["s_client"],
        does: ["sends"],
        switches: ["-showcerts", "-brief"],
        values: ["-servername"],
        options: [{ names: ["-connect"], value: "url" }],
      },
    ],
    examples: {
      "openssl x509 -in a.pem -noout -dates": ["reads"],
      "openssl rand -hex -out a 8": ["edits", "write a"],
      "openssl rsa -in a": ["reveals", "read a"],
    },
  },
  {
    names: [["gpg", "gpg2"]],
    syntax: ["abbreviates"],
    switches: [["-a", "--armor"], "--batch", "--yes", "--with-colons", "--with-fingerprint", "--with-keygrip",
      "--export"],
    values: ["--keyid-format", ["-r", "--recipient"], ["-u", "--local-user"]],
    options: [
      {
        names: ["-k", "--list-keys", "-K", "--list-secret-keys", "--fingerprint", "--list-sigs"],
        does: ["reads"],
        roles: { print: "text" },
      },
      { names: ["--verify"], does: ["reads"], roles: { print: "read" } },
      { names: ["--export-secret-keys", "--export-secret-subkeys"], does: ["reveals"], roles: { print: "text" } },
      {
        names: ["--delete-secret-keys", "--delete-secret-and-public-keys"],
        does: ["destroys"],
        roles: { print: "text" },
      },
      { names: ["-o", "--output"], value: "write" },
    ],
    operands: ["print..."],
    examples: { "gpg -K": ["reads"], "gpg -a --export-secret-keys me": ["reveals"] },
  },
  {
    names: ["ssh-keygen"],
    values: ["-t", "-b", "-C", "-N", "-E"],
    options: [
      { names: ["-f"], value: "write" },
      { names: ["-l"], does: ["reads"], optionRoles: { "-f": "use" } },
      { names: ["-F"], value: "text", does: ["reads"], optionRoles: { "-f": "use" } },
    ],
    cases: [{ option: ["-t"], unknown: true }],
    examples: { "ssh-keygen -lf a": ["reads"] },
  },
  {
    names: ["ssh-add"],
    options: [{ names: ["-l", "-L"], does: ["reads"] }],
    operands: ["use..."],
    examples: { "ssh-add -l": ["reads"] },
  },
  {
    names: ["secret-tool"],
    subcommands: [
      { names: ["lookup", "search"], does: ["reveals"], operands: ["text..."] },
      { names: ["clear"], does: ["destroys"], operands: ["text..."] },
    ],
    examples: { "secret-tool lookup a b": ["reveals"] },
  },
];

export default specs;
