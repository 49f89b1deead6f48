// Runs a command in a network namespace that has only loopback, so that a real host cannot reach the internet.

/** Wraps a command and its arguments. A user namespace lets it do this without being root. */
export const offline = (command) => [
  "unshare",
  "--map-root-user",
  "--net",
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  "sh",
  ...command,
];
