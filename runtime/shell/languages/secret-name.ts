/** Whether an environment variable's name suggests that it holds a credential. */
export function isSecretName(name: string): boolean {
  return /token(?!s|iz)|secret|passw|credential|(?:key|_pass|_pwd|_pat|auth|dsn|database_ur[il])$/i.test(name);
}
