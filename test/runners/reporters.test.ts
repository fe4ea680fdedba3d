import { describe, expect, it } from "vitest";
import { readOutput, recogniseCommand } from "../../src/evidence/runners/index.js";
import { readArtifacts } from "../../src/sources/artifacts/index.js";
import { save } from "../sources/session-helpers.js";
import { fixture } from "./fixtures.js";

const results = (output: string): string[] =>
  readOutput(output).map(
    ({ tool, result, counts }) => `${tool} ${result} ${counts.passed ?? "-"}/${counts.failed ?? "-"}`,
  );
const artifact = async (text: string) => (await readArtifacts([save(text)]))[0]?.content;

describe.each([
  ["jest-json-fail", "jest failed 1/1", "rounds"],
  ["vitest-json-fail", "vitest failed 1/1", "rounds"],
  ["go-json-fail", "go test failed 2/1", "TestRounds"],
  ["pytest-json-fail", "pytest failed 1/1", "test_cart.py::test_rounds"],
  ["pytest-log-fail", "pytest failed 1/1", "test_cart.py::test_rounds"],
])("%s", (name, expected, failure) => {
  const text = fixture(`json/${name}.txt`);

  it("is read as output and as a result file", async () => {
    expect(results(`> shop@1.0.0 test\n\n${text}`)).toEqual([expected]);
    expect(await artifact(text)).toMatchObject({
      type: "json",
      failed: 1,
      skipped: 1,
      complete: true,
      failures: [failure],
    });
  });

  it("is never a whole pass when it is cut", () => {
    const cuts = Array.from({ length: text.length / 7 }, (_, index) => readOutput(text.slice(0, index * 7)));
    expect(cuts.flat().filter(({ result, failuresApart }) => result === "passed" && !failuresApart)).toEqual([]);
  });
});

it("reads passing JSON reports, indented or not, and no other JSON", () => {
  const vitest = fixture("json/vitest-json-pass.txt");
  expect(results(JSON.stringify(JSON.parse(vitest), null, 2))).toEqual(["vitest passed 1/0"]);
  const reordered = Object.fromEntries(Object.entries(JSON.parse(vitest)).reverse());
  expect(readOutput(JSON.stringify(reordered))).toMatchObject([{ result: "passed", counts: { passed: 1 } }]);
  expect(results(fixture("json/go-json-pass.txt"))).toEqual(["go test passed 1/0"]);
  expect(results('{"created": 1, "summary": {"total": 3}}\n{"Action":"fail"}')).toEqual([]);
});

it("takes an aborted pytest run for no pass", async () => {
  expect(results("!!!!!! _pytest.outcomes.Exit: no database !!!!!!\n=== 1 passed in 0.98s ===")).toEqual([
    "pytest failed 1/0",
  ]);
  const xml = '<testsuite tests="1"><testcase name="a"/><testcase time="0.000"/></testsuite>';
  expect(await artifact(xml)).toMatchObject({ passed: 1, complete: false });
});

it("fails a CTest case whose program is missing, and skips one that was disabled", async () => {
  const xml = (message: string) =>
    `<testsuite><testcase name="a" status="notrun"><skipped message="${message}"/></testcase></testsuite>`;
  expect(await artifact(xml("Unable to find executable"))).toMatchObject({ failed: 1 });
  expect(await artifact(xml("Disabled"))).toMatchObject({ failed: 0, skipped: 1 });
});

it.each([
  [
    "Bestanden!   : Fehler:     0, erfolgreich:    12, übersprungen:     1, gesamt:    13, Dauer: 5 ms - A.dll (net9.0)",
    "dotnet test passed 12/0",
  ],
  [
    "失败!  - 失败:     2，通过:     9，已跳过:     0，总计:    11，持续时间: 1 s - A.dll (net9.0)",
    "dotnet test failed 9/2",
  ],
  [
    "Testzusammenfassung: insgesamt: 4; fehlgeschlagen: 1; erfolgreich: 3; übersprungen: 0; Dauer: 1,2 Sek.",
    "dotnet test failed 3/1",
  ],
  ["    0 个警告\n    2 个错误", "dotnet build failed -/-"],
  ["    0 Warnung(en)\n    0 Fehler", "dotnet build passed -/-"],
  ["make: *** [Makefile:4: test] Fehler 1", "make failed -/-"],
  ["a.c:3:5: Fehler: »x« nicht deklariert", "cc failed -/-"],
  ["结果：12 个通过，1 个失败", "generic failed 12/1"],
  ["通过: 12, 失败: 0", "generic passed 12/0"],
  ["12 bestanden, 0 fehlgeschlagen", "generic passed 12/0"],
  ["Resultado: 7 pruebas pasaron, 2 fallaron", "generic failed 7/2"],
  ["=== Results: 14/15 passed, 1 failed ===", "generic failed 14/1"],
  ["Tests Passed: 5, Failed: 1, Skipped: 0, Inconclusive: 0, NotRun: 0", "pester failed 5/1"],
  ["Tests Passed: 5, Failed: 0, Skipped: 0 NotRun: 0\nContainer failed: 1", "pester failed 5/0"],
  ["[  PASSED  ] 3 tests.\n[  FAILED  ] 1 test, listed below:\n[  FAILED  ] Cart.Rounds", "gtest failed 3/1"],
  ["All tests passed (9 assertions in 4 test cases)", "catch2 passed 4/0"],
  ["[doctest] test cases: 4 | 3 passed | 1 failed | 0 skipped", "catch2 failed 3/1"],
  ["#9 naming to docker.io/library/shop:latest done\n#9 DONE 0.2s", "docker build passed -/-"],
  ["ERROR: failed to solve: process did not complete successfully", "docker build failed -/-"],
  ["Checking formatting...\nAll matched files use the correct format.", "oxfmt passed -/-"],
  ["build complete in 3.1s.", "vitepress build passed -/-"],
])("reads %s", (output, expected) => {
  expect(results(output)).toEqual([expected]);
});

it.each(["我们通过 3 个步骤解决了 1 个失败的问题", "Der Kurs wurde von 12 bestanden"])(
  "takes no sentence for totals: %s",
  (line) => {
    expect(results(line)).toEqual([]);
  },
);

it.each([
  ["dotnet test --no-build", { prebuilt: true, includes: [] }],
  ["swift test --skip-build", { prebuilt: true }],
  ["xcodebuild test-without-building", { prebuilt: true }],
  ["ctest", { prebuilt: true }],
  ["gradlew build -x testDebugUnitTest -x testReleaseUnitTest", { kinds: ["build"], skips: ["test"] }],
  ["gradlew :app:build -x :app:test", { kinds: ["build"] }],
  ["gradlew build -x :app:test", { kinds: ["build", "test"], selection: { names: ["-x=:app:test"] } }],
  ["gradlew build -x lint", { kinds: ["build", "test"], selection: { names: [] } }],
  ["pnpm node --run lint", { kinds: ["lint"] }],
  ["cargo xtask test", { kinds: ["test"] }],
  ["pre-commit run own-hook", { kinds: ["lint"], selection: { names: ["own-hook"] } }],
])("knows %s", (command, expected) => {
  expect(recogniseCommand(command.split(" "))).toMatchObject(expected);
});
