/** A program that runs the command that follows it. Lists are separated by spaces. */
export interface Launcher {
  /** The program's names. */
  programs: string;
  /** One of these must follow the program; `compose+exec` is two words. */
  subcommands?: string;
  /** Options that take a value, besides `directory` and `packages`. */
  values?: string;
  directory?: string;
  packages?: string;
  /** Operands before the command: a duration, a container, an image. */
  operands?: number;
  /** The command follows one of these words, wherever that stands. */
  after?: string;
  /** With one of these options it launches nothing. */
  unless?: string;
}

const UV_VALUES = `--with --with-editable --with-requirements --python -p --extra --group --only-group --no-group --from
  --env-file --index --index-url --extra-index-url --cache-dir --project --config-file`;
const CONTAINER_VALUES = `-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network --net
  --platform --entrypoint -f --file --profile --project-name --project-directory --index -m --memory --cpus --add-host
  --label -l --gpus --shm-size --cap-add --security-opt --tmpfs --pull --context`;

export const LAUNCHERS: Launcher[] = [
  { programs: "env", values: "-u --unset", directory: "-C --chdir" },
  { programs: "time", values: "-f --format -o --output" },
  { programs: "timeout gtimeout", values: "-k --kill-after -s --signal", operands: 1 },
  { programs: "nice ionice", values: "-n -c --adjustment" },
  { programs: "sudo doas", values: "-u --user -g --group", directory: "-D --chdir", unless: "-l -v" },
  { programs: "nohup setsid exec unbuffer caffeinate chronic cross-env corepack winpty xcrun" },
  { programs: "claim-audit", subcommands: "run", values: "--log --timeout" },
  { programs: "stdbuf", values: "-i -o -e" },
  { programs: "xvfb-run", values: "-s --server-args -n --server-num -e -f" },
  { programs: "command", unless: "-v -V" },
  { programs: "dotenv dotenvx", subcommands: "run", values: "-f --file --env-file" },
  { programs: "dotenv env-cmd", values: "-e -f -v -c" },
  { programs: "npx pnpx bunx", values: "-p --package --cache", directory: "--prefix", packages: "-w --workspace" },
  { programs: "bun", subcommands: "x", values: "-p --package", directory: "--cwd" },
  { programs: "pnpm", subcommands: "exec dlx", values: "--package", directory: "-C --dir", packages: "-F --filter" },
  { programs: "npm", subcommands: "exec x", values: "--package", directory: "--prefix", packages: "-w --workspace" },
  { programs: "yarn", subcommands: "exec dlx", values: "-p --package", directory: "--cwd" },
  { programs: "uv", subcommands: "run tool+run", values: UV_VALUES, directory: "--directory", packages: "--package" },
  { programs: "uvx", values: UV_VALUES, directory: "--directory" },
  { programs: "poetry", subcommands: "run", values: "-P --project", directory: "-C --directory" },
  { programs: "pipenv pdm hatch pipx rye pixi", subcommands: "run", values: "-e --env --environment --spec -p" },
  { programs: "conda mamba micromamba", subcommands: "run", values: "-n --name -p --prefix", directory: "--cwd" },
  { programs: "coverage", subcommands: "run", values: "--source --rcfile --include --omit --data-file --context" },
  {
    programs: "c8 nyc",
    values: "-r --reporter -o --reports-dir -x --exclude -n --include --lines --branches --functions",
  },
  { programs: "bundle rbenv pyenv asdf fnm opam", subcommands: "exec" },
  { programs: "mise", subcommands: "exec x", after: "--", directory: "-C --cd" },
  { programs: "direnv", subcommands: "exec", operands: 1 },
  { programs: "nix", subcommands: "develop shell", after: "-c --command" },
  { programs: "doppler op infisical devbox", subcommands: "run", after: "--" },
  { programs: "volta", subcommands: "run", values: "--node --npm --yarn --pnpm" },
  { programs: "nvm", subcommands: "exec", operands: 1 },
  { programs: "flock", values: "-w --timeout -E", operands: 1, unless: "-c" },
  { programs: "fvm gtime sccache arch" },
  { programs: "taskset", operands: 1 },
  { programs: "rustup", subcommands: "run", operands: 1 },
  {
    programs: "docker podman",
    subcommands: "exec run compose+exec compose+run",
    values: CONTAINER_VALUES,
    operands: 1,
  },
  { programs: "docker-compose podman-compose", subcommands: "exec run", values: CONTAINER_VALUES, operands: 1 },
  { programs: "sail", subcommands: "bin" },
  { programs: "ddev", subcommands: "exec" },
  { programs: "rtk", subcommands: "proxy err test summary" },
  { programs: "rtk" },
  { programs: "go", subcommands: "tool", values: "-modfile" },
];
