import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type CheckCommand, kindOfTool, recogniseCommand, withoutLaunchers } from "../../src/evidence/runners/index.js";

/** Words are split at spaces; `·` stands for a space inside one. */
function argv(command: string): string[] {
  return command.split(" ").map((word) => word.replaceAll("·", " "));
}

function check(command: string): CheckCommand {
  const recognised = recogniseCommand(argv(command));
  if (!recognised) throw new Error(`not recognised: ${command}`);
  return recognised;
}

describe("withoutLaunchers", () => {
  it.each([
    ["CI=1 env -u HOME A=b time -p timeout -k 5 60 nice -n 10 pytest -q", "pytest -q"],
    ["sudo -u dev nohup stdbuf -oL xvfb-run -a -s -screen·0 jest", "jest"],
    ["command git status", "git status"],
    ["command -v pytest", "command -v pytest"],
    ["cross-env A=1 dotenv -e .env.test -- npx --yes vitest@3 run", "vitest run"],
    ["npx -p typescript tsc", "tsc"],
    ["bunx @biomejs/biome check", "biome check"],
    ["bun x tsc", "tsc"],
    ["npm exec -- eslint .", "eslint ."],
    ["yarn dlx knip", "knip"],
    ["uv run --with pytest-cov --python 3.12 python -m pytest", "pytest"],
    ["uvx ruff==0.6 check", "ruff check"],
    ["poetry run coverage run --source app -m pytest", "pytest"],
    ["conda run -n lab python3.12 -W error -m unittest", "unittest"],
    ["c8 -r lcov node --test", "node --test"],
    ["bundle exec rspec", "rspec"],
    ["mise exec go@1.24 -- go vet", "go vet"],
    ["direnv exec . nix develop .#ci -c cargo +nightly fmt", "cargo fmt"],
    ["docker exec -it -w /app api pytest", "pytest"],
    ["docker run --rm -v a:b node:22 npm test", "npm test"],
    ["docker compose -f ci.yml exec -T web rspec", "rspec"],
    ["docker compose up", "docker compose up"],
    ["rtk git push", "git push"],
    ["go run example.com/cmd/golangci-lint@v2 run", "golangci-lint run"],
    ["go run ./cmd/server", "go run ./cmd/server"],
    ["go tool staticcheck ./...", "staticcheck ./..."],
    [".venv/bin/pytest", "pytest"],
    [".venv\\Scripts\\python.exe -m mypy", "mypy"],
    ["./node_modules/.bin/tsc.cmd", "tsc"],
    ["node --experimental-vm-modules node_modules/jest/bin/jest.js -i", "jest -i"],
    ["php vendor/bin/phpunit", "phpunit"],
    ["/usr/bin/git log", "git log"],
    ["./scripts/ci.sh", "./scripts/ci.sh"],
    ["bin/test", "bin/test"],
    ["python scripts/x.py -m fast", "python scripts/x.py -m fast"],
    ["env", "env"],
  ])("%s", (command, left) => {
    expect(withoutLaunchers(argv(command))).toEqual({ argv: argv(left) });
  });

  it("keeps where a launcher runs the command", () => {
    expect(withoutLaunchers(argv("pnpm --filter api exec tsc"))).toEqual({ argv: ["tsc"], packages: ["api"] });
    expect(withoutLaunchers(argv("uv run --directory api pytest"))).toEqual({ argv: ["pytest"], directory: "api" });
  });

  it("leaves nothing of assignments alone", () => {
    expect(withoutLaunchers(["A=1"])).toEqual({ argv: [] });
  });
});

describe("recogniseCommand", () => {
  it("describes a direct tool and a script in full", () => {
    expect(check("cargo clippy -p core --fix -- -D warnings")).toEqual({
      tool: "cargo clippy",
      kinds: ["lint"],
      includes: ["build", "typecheck"],
      fixes: true,
      selection: { paths: [], names: [], packages: ["core"] },
      languages: ["rust"],
    });
    expect(check("npm --prefix web run test:unit -- -t adds src/sum")).toEqual({
      tool: "npm",
      script: "test:unit",
      kinds: ["test"],
      includes: [],
      directory: "web",
      selection: { paths: ["src/sum"], names: ["adds"], packages: [] },
      languages: [],
    });
  });

  it.each([
    ["tsc --noEmit", "tsc", "typecheck"],
    ["tsc -b", "tsc", "typecheck build"],
    ["yarn vue-tsc --noEmit", "vue-tsc", "typecheck"],
    ["pnpm run vitest", "vitest", "test"],
    ["cargo check", "cargo check", "typecheck build"],
    ["cargo test --no-run", "cargo test", "build"],
    ["cargo run -- --help", "cargo run", ""],
    ["go test -c", "go test", "build"],
    ["git -C app diff --cached --check", "git diff --check", "lint"],
    ["node --check a.js", "node --check", "lint"],
    ["bash -n a.sh", "bash -n", "lint"],
    ["python -m py_compile a.py", "py_compile", "lint"],
    ["python -m build", "python build", "build"],
    ["python manage.py test", "django test", "test"],
    ["php artisan test", "phpunit", "test"],
    ["bin/rails test", "minitest", "test"],
    ["java -cp tla2tools.jar tlc2.TLC Lock", "tlc", "test"],
    ["xcodebuild -scheme test build", "xcodebuild", "build"],
    ["xcodebuild -scheme App test", "xcodebuild", "test"],
    ["cmake --build out", "cmake", "build"],
    ["docker build -t app .", "docker build", "build"],
    ["zig build test", "zig test", "test"],
    ["bun test", "bun test", "test"],
    ["bun run test", "bun", "test"],
    ["npm t", "npm", "test"],
    ["npm run check-types", "npm", "typecheck"],
    ["bun run tsc:check", "bun", "typecheck"],
    ["yarn test:types", "yarn", "typecheck"],
    ["npm run build:test", "npm", "build"],
    ["npm run build:dev", "npm", "build"],
    ["npm run lint:tests", "npm", "lint"],
    ["npm run ci:test", "npm", "test"],
    ["pnpm compile", "pnpm", "build"],
    ["pnpm -r typecheck", "pnpm", "typecheck"],
    ["pnpm turbo lint test", "turbo", "lint test"],
    ["deno task test", "deno", "test"],
    ["composer test", "composer", "test"],
    ["pdm run lint", "pdm", "lint"],
    ["make -j 4", "make", "build"],
    ["make clean lint test", "make", "lint test"],
    ["just build-and-test", "just", "build test"],
    ["mise run fmt ::: test", "mise", "lint test"],
    ["nx run-many -t lint,build test", "nx", "lint build test"],
    ["tox -e py312,mypy", "tox", "test typecheck"],
    ["./gradlew build", "gradle", "build test"],
    ["./gradlew build -x test", "gradle", "build"],
    ["./gradlew spotlessCheck", "gradle", "lint"],
    ["./gradlew compileTestKotlin", "gradle", "build"],
    ["./mvnw -q clean package -DskipTests", "maven", "build"],
    ["mvn test -DskipTests=false", "maven", "test"],
    ["pre-commit run --all-files", "pre-commit", "lint"],
    ["./scripts/test.sh", "./scripts/test.sh", "test"],
    ["bash tests/run.sh", "tests/run.sh", "test"],
    ["mise-tasks/lint/go", "mise-tasks/lint/go", "lint"],
    ["python run_tests.py", "run_tests.py", "test"],
    ["node test/x.test.js", "test/x.test.js", "test"],
  ])("%s is %s: %s", (command, tool, kinds) => {
    const recognised = check(command);
    expect([recognised.tool, recognised.kinds.join(" "), recognised.inert]).toEqual([tool, kinds, undefined]);
  });

  it.each([
    "npm install",
    "npm ci",
    "npm run dev",
    "npm run test:setup",
    "npm run gen:types",
    "npm install -D jest",
    "pnpm add vitest",
    "pnpm rebuild",
    "pip install pytest",
    "grep pytest setup.cfg",
    "which tsc",
    "test -f a.txt",
    "git commit -m test",
    "git diff",
    "make clean",
    "make constructor",
    "cmake -B build",
    "go install example.com/tool@latest",
    "docker compose up --build",
    "playwright install",
    "node server.js",
    "node -e test",
    "node dist/bundle.js",
    "node fix-tests.js",
    "python build_index.py",
    "python -c test",
    "bash deploy.sh -n staging",
    "bash -c test",
    "./scripts/check-prices.sh",
    "src/sum.ts",
    "pre-commit install",
  ])("%s is no check", (command) => {
    expect(recogniseCommand(argv(command))).toBeUndefined();
  });

  const flags: Record<string, string[]> = {
    inert: [
      "pytest --collect-only",
      "tsc --version",
      "vitest list",
      "make -n test",
      "jest --listTests",
      "cargo test -- --list",
      "go test -list .",
      "npm test -- --help",
      "turbo run build --dry=json",
      "prettier a.js",
    ],
    fixes: [
      "eslint --fix .",
      "npm run lint:fix",
      "npm run lint -- --fix",
      "make fmt",
      "ruff format",
      "cargo fmt",
      "gofmt -l -w .",
      "biome check --write",
    ],
    composite: ["make verify", "npm run ci", "bun check:all", "./scripts/ci.sh", "mvn verify", "rake"],
    formats: ["prettier --check .", "npm run format:check", "cargo fmt --check"],
    silentOnSuccess: ["tsc", "eslint .", "go vet ./...", "git diff --check"],
    outputMeansFailure: ["gofmt -l ."],
  };
  it.each(Object.entries(flags).flatMap(([flag, commands]) => commands.map((command) => [command, flag] as const)))(
    "%s has %s",
    (command, flag) => {
      expect(check(command)).toHaveProperty(flag, true);
    },
  );

  it.each([
    "npm run format:check",
    "npm run format -- --check",
    "ruff format --check",
    "cargo fmt -- --check",
    "black --diff .",
  ])("%s rewrites nothing", (command) => {
    expect(check(command).fixes).toBeUndefined();
  });

  it.each<[string, Partial<CheckCommand["selection"]>]>([
    ["pytest -xq -n 4 --tb short --cov app -p no:cacheprovider -W error .", {}],
    ["pytest --cov --maxfail 1", {}],
    ["pytest -vk not·slow tests/a.py::test_b -mfast", { paths: ["tests/a.py::test_b"], names: ["not slow", "fast"] }],
    [
      "pytest --ignore tests/e2e --deselect=a.py::b --lf",
      { names: ["--ignore=tests/e2e", "--deselect=a.py::b", "--lf"] },
    ],
    ["python -m unittest discover -s tests -p test_*.py", { paths: ["tests"] }],
    ["vitest run --reporter dot --config a.ts", {}],
    ["vitest run sum -t adds --project web", { paths: ["sum"], names: ["adds"], packages: ["web"] }],
    ["jest --testPathPattern=sum --maxWorkers 50%", { paths: ["sum"] }],
    ["mocha -t 5000 -R dot -g adds", { names: ["adds"] }],
    ["node --import tsx --test test/a.ts", { paths: ["test/a.ts"] }],
    ["go test -race -count 1 -timeout 5m -tags e2e ./...", {}],
    ["go test ./a/... -run=TestB -short", { paths: ["./a/..."], names: ["TestB", "-short"] }],
    ["gotestsum -f dots -- -run TestB ./a", { paths: ["./a"], names: ["TestB"] }],
    ["cargo test --workspace --features x -- --nocapture --test-threads 1", {}],
    ["cargo test -p core --lib sum -- --skip slow", { names: ["--lib", "sum", "--skip=slow"], packages: ["core"] }],
    ["mvn test -pl api -Dtest=SumTest -fae", { names: ["SumTest"], packages: ["api"] }],
    ["./gradlew :api:test --tests SumTest", { names: ["SumTest"], packages: [":api"] }],
    ["dotnet test -c Release --filter Sum", { names: ["Sum"] }],
    ["tsc -p tsconfig.build.json --pretty false", {}],
    ["tsc -p web/tsconfig.json", { paths: ["web"] }],
    ["eslint . --ext .ts --max-warnings 0", {}],
    ["npm test -w api", { packages: ["api"] }],
    ["npm test --silent -- --run --reporter dot", {}],
    ["pnpm -w test", {}],
    ["pnpm --filter api test sum", { paths: ["sum"], packages: ["api"] }],
    ["yarn workspace api jest -t adds", { names: ["adds"], packages: ["api"] }],
    ["bun --filter api test", { packages: ["api"] }],
    ["turbo run web#test --affected", { names: ["--affected"], packages: ["web"] }],
    ["nx run api:test", { packages: ["api"] }],
    ["make test V=1 TESTS=sum", { names: ["TESTS=sum"] }],
    ["just test sum", { paths: ["sum"] }],
    ["tox -e py -- -k sum", { names: ["sum"] }],
  ])("%s selects %j", (command, selection) => {
    expect(check(command).selection).toEqual({ paths: [], names: [], packages: [], ...selection });
  });

  it.each([
    "make -C api test",
    "pnpm -C api test",
    "go -C api test",
    "cargo test --manifest-path api/Cargo.toml",
    "uv --directory api run pytest",
  ])("%s runs in api", (command) => {
    expect(check(command).directory).toBe("api");
  });

  it("is not changed by a launcher, whatever the words", () => {
    const word = fc.constantFrom(
      ...argv("npm pnpm run test pytest cargo make nx node -- -k --filter -p a/b.sh __proto__ :"),
      "",
    );
    fc.assert(
      fc.property(fc.constantFrom("npm", "cargo", "make", "nx", "node", "mise"), fc.array(word), (program, args) => {
        expect(recogniseCommand(["timeout", "9", program, ...args])).toEqual(recogniseCommand([program, ...args]));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("kindOfTool", () => {
  it.each([
    ["Jest", "jest", "test"],
    ["PHPUnit", "phpunit", "test"],
    ["clippy", "cargo clippy", "lint"],
    ["ESLint", "eslint", "lint"],
    ["go vet", "go vet", "lint"],
    ["mypy", "mypy", "typecheck"],
    ["webpack", "webpack", "build"],
  ])("%s", (word, tool, kind) => {
    expect(kindOfTool(word)).toEqual({ tool, kind });
  });

  it.each(["TypeScript", "black", "standard", "tap", "make", "node", "prove", "constructor"])(
    "%s names no tool",
    (word) => {
      expect(kindOfTool(word)).toBeUndefined();
    },
  );
});
