import { alike, type Tool } from "../tool.js";

const TEST = { kinds: ["test"], languages: ["python"] } satisfies Partial<Tool>;
const LINT = { kinds: ["lint"], languages: ["python"] } satisfies Partial<Tool>;
const TYPES = { kinds: ["typecheck"], languages: ["python"] } satisfies Partial<Tool>;
const RUFF_VALUES = "--config --output-format --target-version --line-length --cache-dir --extend-select -o";

export const PYTHON_TOOLS: Tool[] = [
  {
    ...TEST,
    name: "pytest",
    commands: ["pytest", "py.test", "pytest-3"],
    values: `-c -p -o --override-ini -W -r -n --numprocesses --dist --tb --maxfail --durations --timeout --rootdir --basetemp
      --cov --cov-report --cov-config --cov-fail-under --junitxml --junit-xml --html --color --capture --import-mode
      --log-level --log-cli-level --log-file --reruns --asyncio-mode --ds --confcutdir --show-capture --count --browser`,
    names: "-k -m",
    narrows: "--ignore= --ignore-glob= --deselect= --lf --last-failed --sw --stepwise --testmon",
    inert: "--collect-only --collectonly --co --fixtures --markers --setup-plan --setup-only -V -h",
  },
  {
    ...TEST,
    name: "unittest",
    commands: ["unittest", "nose2"],
    modes: "discover",
    values: "-t --top-level-directory",
    names: "-k",
    paths: "-s --start-directory -p --pattern",
    inert: "-h",
    refine: (check) => {
      const paths = check.selection.paths.filter((path) => !/^(?:test_?\*|\*_?test)\.py$/.test(path));
      return { ...check, selection: { ...check.selection, paths } };
    },
  },
  {
    ...TEST,
    name: "django test",
    commands: ["manage.py test", "django-admin test", "django test"],
    values: "--settings -v --verbosity --parallel",
    names: "-k --tag",
    narrows: "--exclude-tag=",
  },
  { ...TEST, name: "doctest", silent: true, values: "-o" },
  {
    ...TYPES,
    name: "mypy",
    commands: ["mypy", "dmypy run", "dmypy check"],
    values: "--config-file --python-version --cache-dir --follow-imports --platform --disable-error-code",
    narrows: "--exclude=",
    packages: "-p --package -m --module",
    inert: "-V -h",
  },
  ...alike(["pyright", "basedpyright"], { ...TYPES, values: "-p --project --pythonversion --pythonpath --level" }),
  { ...TYPES, name: "ty", commands: ["ty check"], values: "--python --output-format --project" },
  { ...TYPES, name: "pyrefly", commands: ["pyrefly check"], values: "-c --config" },
  {
    ...LINT,
    name: "ruff format",
    formats: true,
    values: RUFF_VALUES,
    narrows: "--exclude=",
    fixesUnless: "--check --diff",
  },
  {
    ...LINT,
    name: "ruff",
    modes: "check",
    values: RUFF_VALUES,
    narrows: "--select= --ignore= --exclude= --extend-exclude=",
    inert: "rule config linter version clean help --show-files --show-settings -V -h",
    fixesWith: "--fix --fix-only",
  },
  {
    ...LINT,
    name: "black",
    prose: [],
    formats: true,
    values: "-l --line-length -t --target-version --config",
    narrows: "--exclude=",
    fixesUnless: "--check --diff",
  },
  {
    ...LINT,
    name: "isort",
    formats: true,
    silent: true,
    values: "--profile -l --settings-path",
    fixesUnless: "-c --check --check-only --diff",
  },
  ...alike(["flake8", "pyflakes", "pycodestyle", "pydocstyle"], {
    ...LINT,
    silent: true,
    values: "--config --max-line-length --max-complexity --format",
    narrows: "--select= --ignore= --extend-ignore= --exclude=",
  }),
  { ...LINT, name: "pylint", values: "--rcfile -j --fail-under -f --output-format", narrows: "-d= --disable= -E" },
  { ...LINT, name: "bandit", prose: [], values: "-c -f -o -x -s" },
  { ...LINT, name: "py_compile", silent: true },
  { ...LINT, name: "compileall", values: "-x -j" },
  {
    name: "python build",
    commands: ["uv build", "poetry build", "hatch build", "pdm build", "maturin build", "setup.py build"],
    prose: [],
    kinds: ["build"],
    languages: ["python"],
    operands: "nothing",
  },
  { ...TEST, name: "hatch test", names: "-k -m" },
];
