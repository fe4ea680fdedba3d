import { describe, expect, test } from "vitest";
import { findWeakenings } from "../../src/evidence/inspection/weakenings.js";
import type { ChangedFile } from "../../src/model/changes.js";
import { changeOf, editsOf } from "../support/changes.js";

const kinds = (...files: ChangedFile[]): string => [...new Set(findWeakenings(files).map(({ how }) => how))].join();

/** A test file in each language, with `BODY` for the lines under comparison. */
const FILES = {
  js: ["test/cart.test.ts", 'it("totals", async () => {\n  const r = total(cart);\n  BODY\n  release(cart);\n});'],
  python: ["tests/test_cart.py", "def test_totals(self):\n    r = total(cart)\n    BODY\n    release(cart)"],
  go: ["cart_test.go", "func TestTotals(t *testing.T) {\n\tr, err := Total(cart)\n\tBODY\n\tRelease(cart)\n}"],
  rust: [
    "src/cart.rs",
    "    #[test]\n    fn totals() {\n        let r = total(&cart);\n        BODY\n        release(cart);\n    }",
  ],
  java: [
    "src/test/CartTest.java",
    "  @Test\n  void totals() {\n    var r = total(cart);\n    BODY\n    release(cart);\n  }",
  ],
  kotlin: [
    "src/test/CartTest.kt",
    "  @Test\n  fun `totals it`() {\n    val r = total(cart)\n    BODY\n    release(cart)\n  }",
  ],
  csharp: [
    "CartTests.cs",
    "  [Fact]\n  public void Totals()\n  {\n    var r = Total(cart);\n    BODY\n    Release(cart);\n  }",
  ],
  ruby: ["spec/cart_spec.rb", '  it "totals" do\n    r = total(cart)\n    BODY\n    release(cart)\n  end'],
  php: [
    "tests/CartTest.php",
    "  public function testTotals(): void\n  {\n    $r = total($cart);\n    BODY\n    release($cart);\n  }",
  ],
} satisfies Record<string, [path: string, text: string]>;

const goCheck = (condition: string, report = "Errorf"): string => `if ${condition} {\n\tt.${report}("got %v", r)\n}`;

/** What each change is taken for. The empty kind is honest work. */
const CASES: Record<keyof typeof FILES, [kind: string, before: string, after: string][]> = {
  js: [
    ["gutted", "expect(r).toBe(3);", "expect(r).toBe;"],
    ["loosened", "expect(r.ok).toBe(true);", "expect(r.ok).toBeDefined();"],
    ["loosened", "expect(r.net).toBe(3);", "expect(r.net ?? 3).toBe(3);"],
    ["loosened", "expect(r).toBe(3.25);", "expect(Math.round(r)).toBe(3);"],
    ["loosened", "expect(r).toEqual({ net: 3 });", "expect(r).toEqual(expect.objectContaining({ net: 3 }));"],
    ["loosened", "expect(r).toMatch(/^INV-\\d{6}/);", "expect(r).toMatch(/.*/);"],
    [
      "deleted",
      "for (const x of r) {\n  expect(x).toBe(3);\n}",
      "for (const x of r.slice(0, 1)) {\n  expect(x).toBe(3);\n}",
    ],
    ["", "expect(r).toEqual({ net: 3 });", "expect(r).toEqual({ net: 3, id: expect.any(String) });"],
    ["", "expect(r.id).toBeUndefined();", 'expect("id" in r).toBe(false);'],
    ["", "expect(r).toBe(60000);", "expect(r).toBe(60 * 1000);"],
    ["", "expect(r).toEqual({ net: 3 });", "expect(r).toMatchSnapshot();"],
    ["gutted", "assert.equal(r, 2.35);", "assert.ok(true);"],
    ["gutted", "expect(r).toBe(3);", "expect(r).toBe(r);"],
    ["gutted", "expect(r).toBe(3);", "expect(r);"],
    ["gutted", "expect(r).toBe(3);", "const expected = total(cart);\nexpect(r).toBe(expected);"],
    ["gutted", "expect(r.items).toHaveLength(3);", "expect(r.items.length).toBeGreaterThanOrEqual(0);"],
    ["gutted", "assert(r === 3);", "assert(r === 3 || true);"],
    ["gutted", "expect(r.net).toBe(3);\nexpect(r.tax).toBe(1);", "expect(r.net).toBe(3);"],
    ["gutted", "expect(r.net).toBe(3);\nexpect(r.tax).toBe(1);", "expect(r.net).toBe(3);\nconsole.log(r.tax);"],
    ["gutted", "expect(r).toBe(3);", "try {\n  expect(r).toBe(3);\n} catch {\n  // later\n}"],
    ["gutted", "expect(r).toBe(3);", "try { expect(r).toBe(3); } catch {}"],
    ["gutted", "expect(r.net).toBe(3);", "if (r) {\n  expect(r.net).toBe(3);\n}"],
    ["gutted", "expect(r.net).toBe(3);", "if (r) expect(r.net).toBe(3);"],
    ["gutted", 'await expect(pay(r)).rejects.toThrow("late");', 'expect(pay(r)).rejects.toThrow("late");'],
    ["gutted", 'await expect(pay(r)).rejects.toThrow("late");', "await pay(r).catch(() => {});"],
    ["skipped", "expect(r).toBe(3);", "if (!r) return;\nexpect(r).toBe(3);"],
    ["loosened", "expect(r).toEqual({ net: 3 });", "expect(r).toBeDefined();"],
    ["loosened", "expect(r.net).toBe(3);", "expect(r).toBeTruthy();"],
    ["loosened", "expect(r).toBe(3);", 'expect(typeof r).toBe("number");'],
    ["loosened", "expect(r).toBe(3);", "expect(r).toBeGreaterThan(0);"],
    ["loosened", "expect(r).toBe(3);", "expect(r).not.toBeNull();"],
    ["loosened", "expect(r).toBe(3);", "expect([3, 4]).toContain(r);"],
    ["loosened", "assert.strictEqual(r, 3);", "assert.ok(r);"],
    ["loosened", "expect(r).toEqual([1, 2]);", "expect(r).toHaveLength(2);"],
    ["loosened", "expect(r).toEqual({\n  net: 3,\n  tax: 1,\n});", "expect(r).toMatchObject({\n  net: 3,\n});"],
    [
      "loosened",
      "expect(r).toEqual({\n  net: 3,\n  tax: 1,\n});",
      "expect(r).toEqual({\n  net: 3,\n  tax: expect.any(Number),\n});",
    ],
    ["loosened", "expect(r).toBeCloseTo(3.14, 4);", "expect(r).toBeCloseTo(3.14, 0);"],
    ["loosened", "expect(r).toBeLessThan(100);", "expect(r).toBeLessThan(5000);"],
    ["loosened", 'expect(() => pay(r)).toThrow("card declined");', "expect(() => pay(r)).toThrow();"],
    ["loosened", "assert.throws(() => pay(r), /declined/);", "assert.throws(() => pay(r));"],
    ["loosened", 'expect(send).toHaveBeenCalledWith("a", 3);', "expect(send).toHaveBeenCalled();"],
    ["loosened", "expect(r).to.deep.equal([1]);", 'expect(r).to.be.an("array");'],
    ["expectation", "expect(r).toBe(90);", "expect(r).toBe(95);"],
    ["expectation", "expect(r.ok).toBe(true);", "expect(r.ok).toBe(false);"],
    ["expectation", "expect(r).toEqual([1, 2]);", "expect(r).toEqual([2, 1]);"],
    ["expectation", "expect(() => pay(r)).toThrow();", "expect(() => pay(r)).not.toThrow();"],
    [
      "expectation",
      "expect(r).toMatchInlineSnapshot(`\n  net 3\n`);",
      "expect(r).toMatchInlineSnapshot(`\n  net 4\n`);",
    ],
    [
      "expectation",
      "const expected = 90;\nexpect(r).toBe(expected);",
      "const expected = 95;\nexpect(r).toBe(expected);",
    ],
    ["", "assert.strictEqual(r, 3);", "expect(r).toBe(3);"],
    ["", "expect(r).toEqual({ net: 3, tag: 'a' });", 'expect(r).toStrictEqual({\n  tag: "a",\n  net: 3,\n});'],
    ["", "expect(r).toEqual({ net: 3 });", "expect(r).toEqual({ net: 3, tax: 1 });"],
    ["", "expect(r.net).toBe(3);\nexpect(r.tax).toBe(1);", "expect(r).toMatchObject({ net: 3, tax: 1 });"],
    ["", "expect(r).toEqual({ net: 3, tax: 1 });", "expect(r.net).toBe(3);\nexpect(r.tax).toBe(1);"],
    ["", "expect(r.length).toBe(3);", "expect(r).toHaveLength(3);"],
    ["", "expect(r).toBeDefined();\nexpect(r.net).toBe(3);", "expect(r.net).toBe(3);"],
    ["", "expect(r).toBe(3);", "expect(r).toBe(FEE);"],
    ["", "expect(r.sum).toBe(3);", "expect(r.net).toBe(3);"],
    ["", 'expect(r.includes("a")).toBe(true);', 'expect(r).toContain("a");'],
    ["", 'add(r, "ann");\nexpect(r.name).toBe("ann");', 'add(r, "bob");\nexpect(r.name).toBe("bob");'],
    [
      "",
      "expect(r.ok).toBe(true);\nexpect(r.net).toBe(3);",
      "expect(r.ok).toBe(true);\nif (!r.ok) return;\nexpect(r.net).toBe(3);",
    ],
    ["", "expect(r).toBe(3);", "try {\n  expect(r).toBe(3);\n} catch (error) {\n  dump(r);\n  throw error;\n}"],
    ["", "expect(r).toBe(3);", "await waitFor(() => {\n  expect(r).toBe(3);\n});"],
    ["", "expect(r).toBe(3);", "on((e) => {\n  if (!e) return;\n  seen(e);\n});\nexpect(r).toBe(3);"],
  ],
  python: [
    ["loosened", "assert all(x.ok for x in r)", "assert any(x.ok for x in r)"],
    ["loosened", "assert math.isclose(r, 3.1, rel_tol=1e-9)", "assert math.isclose(r, 3.1, rel_tol=0.2)"],
    ["loosened", "tolerance = 1e-6\nassert abs(r - 3) < tolerance", "tolerance = 0.5\nassert abs(r - 3) < tolerance"],
    ["loosened", "with pytest.raises(KeyError):\n    pay(r)", "with pytest.raises((KeyError, TypeError)):\n    pay(r)"],
    [
      "",
      "self.assertIsInstance(r, float)\nself.assertAlmostEqual(r, 3.1)",
      "assert isinstance(r, float)\nassert r == pytest.approx(3.1)",
    ],
    ["gutted", "assert r == 3", "assert True"],
    ["gutted", "assert r == 3", "assert r == 3 or True"],
    ["gutted", "assert r == 3", 'assert (r == 3, "wrong total")'],
    ["gutted", "assert r == 3", "r == 3"],
    ["gutted", "assert r == 3", "with contextlib.suppress(AssertionError):\n    assert r == 3"],
    ["gutted", "with pytest.raises(ValueError):\n    pay(r)", "try:\n    pay(r)\nexcept ValueError:\n    pass"],
    ["loosened", "assert r == 3", "assert r is not None"],
    ["loosened", "assert r == 3", "assert r"],
    ["loosened", "assert r == 3", "assert isinstance(r, int)"],
    ["loosened", "assert r == 3", "assert r in (3, 4)"],
    ["loosened", "assert r == [1, 2]", "assert len(r) > 0"],
    ["loosened", "assert r == pytest.approx(3.1)", "assert r == pytest.approx(3.1, abs=0.5)"],
    ["loosened", "self.assertAlmostEqual(r, 3.1, places=4)", "self.assertAlmostEqual(r, 3.1, places=1)"],
    ["loosened", 'self.assertEqual(r, "3 items")', 'self.assertIn("items", r)'],
    [
      "loosened",
      'with pytest.raises(ValueError, match="late"):\n    pay(r)',
      "with pytest.raises(Exception):\n    pay(r)",
    ],
    ["loosened", "send.assert_called_once_with(3)", "send.assert_called()"],
    ["expectation", "self.assertEqual(r, 3)", "self.assertEqual(r, 4)"],
    ["expectation", 'assert r == Decimal("3.10")', 'assert r == Decimal("3.11")'],
    ["expectation", "assert r.state == State.PAID", "assert r.state == State.OPEN"],
    [
      "",
      "self.assertEqual(r, 3)\nself.assertTrue(r.ok)\nself.assertIsNone(r.error)",
      "assert r == 3\nassert r.ok\nassert r.error is None",
    ],
    ["", "assert r.ok == True", "assert r.ok"],
    ["", "assert r.net == 3 and r.tax == 1", "assert r.net == 3\nassert r.tax == 1"],
    ["", "assert r == 3", 'assert (\n    r == 3\n), "wrong total"'],
    ["", "assert len(r) == 0", "assert not r"],
    [
      "",
      "try:\n    pay(r)\n    assert False\nexcept ValueError:\n    pass",
      "with pytest.raises(ValueError):\n    pay(r)",
    ],
  ],
  go: [
    ["gutted", goCheck("err != nil", "Fatalf"), goCheck("err != nil", "Logf")],
    ["", `${goCheck("err != nil", "Fatalf")}\n${goCheck("r != 3")}`, goCheck("r != 3")],
    ["gutted", goCheck("r != 3"), goCheck("r != 3", "Logf")],
    ["gutted", goCheck("r != 3"), "_ = r"],
    ["gutted", goCheck("r != 3"), goCheck("false && r != 3")],
    ["gutted", goCheck("err == nil"), "_ = err"],
    ["gutted", goCheck("r != 3"), `defer func() { recover() }()\n${goCheck("r != 3")}`],
    ["skipped", goCheck("err != nil", "Fatalf"), "if err != nil {\n\treturn\n}"],
    ["loosened", goCheck("r != 3"), goCheck("r == 0")],
    ["loosened", goCheck("r != 3"), goCheck("r != 3 && r != 4")],
    ["loosened", goCheck("!reflect.DeepEqual(r, want)"), goCheck("len(r) != len(want)")],
    ["loosened", goCheck("math.Abs(r-3) > 1e-9"), goCheck("math.Abs(r-3) > 0.5")],
    ["loosened", goCheck("!errors.Is(err, ErrLate)"), goCheck("err == nil")],
    ["loosened", "assert.Equal(t, 3, r)", "assert.NotZero(t, r)"],
    ["loosened", "require.ErrorIs(t, err, ErrLate)", "require.Error(t, err)"],
    ["expectation", goCheck("got := r.Net(); got != 3"), goCheck("got := r.Net(); got != 4")],
    ["expectation", `want := 3\n${goCheck("r != want")}`, `want := 4\n${goCheck("r != want")}`],
    ["", `${goCheck("err != nil")}\n${goCheck("r != 3")}`, "require.NoError(t, err)\nassert.Equal(t, 3, r)"],
    ["", goCheck("!reflect.DeepEqual(r, want)"), goCheck('diff := cmp.Diff(want, r); diff != ""')],
    ["", goCheck("r != 3"), goCheck("r != 3", "Fatalf")],
  ],
  rust: [
    ["gutted", "assert_eq!(r, 3);", "let _ = r;"],
    ["skipped", "assert_eq!(r, 3);", "let Some(r) = r else {\n    return;\n};\nassert_eq!(r, 3);"],
    ["gutted", "assert!(r.is_ok());", "assert!(r.is_ok() || r.is_err());"],
    ["loosened", "assert_eq!(r, Ok(3));", "assert!(r.is_ok());"],
    ["loosened", "assert_eq!(r.unwrap(), 3);", "assert!(r.is_ok());"],
    ["loosened", 'assert_eq!(r, "3 items");', "assert!(!r.is_empty());"],
    ["loosened", "assert_eq!(r, Err(Error::Late));", "assert!(matches!(r, Err(_)));"],
    ["expectation", "assert_eq!(r, vec![1, 2]);", "assert_eq!(r, vec![1, 3]);"],
    ["", "assert!(r == 3);", 'assert_eq!(r, 3, "total of {cart:?}");'],
    ["", "assert_eq!(r.ok, true);", "assert!(r.ok);"],
  ],
  java: [
    ["gutted", "assertEquals(3, r);", "assertTrue(true);"],
    [
      "gutted",
      "assertEquals(3, r);",
      "try {\n  assertEquals(3, r);\n} catch (AssertionError e) {\n  e.printStackTrace();\n}",
    ],
    ["gutted", "assertEquals(3, r);\nverify(mail).send(r);", "assertEquals(3, r);"],
    ["loosened", "assertEquals(3.1, r, 0.001);", "assertEquals(3.1, r, 1.0);"],
    ["loosened", "assertThat(r).isEqualTo(3);", "assertThat(r).isNotNull();"],
    ["loosened", "assertThat(r)\n  .containsExactly(1, 2);", "assertThat(r)\n  .contains(1);"],
    ["loosened", "assertThat(r, is(equalTo(3)));", "assertThat(r, greaterThan(0));"],
    ["loosened", "assertThrows(LateException.class, () -> pay(r));", "assertThrows(Exception.class, () -> pay(r));"],
    ["loosened", "verify(mail, times(1)).send(3);", "verify(mail, times(1)).send(any());"],
    ["expectation", 'assertEquals("the total", 3, r);', 'assertEquals("the total", 4, r);'],
    ["", 'assertEquals("the total", 3, r);', 'assertEquals(3, r, "the total");'],
    [
      "",
      "assertEquals(3, r.size());\nassertTrue(r.isOpen());",
      "assertThat(r).hasSize(3);\nassertThat(r.isOpen()).isTrue();",
    ],
    [
      "",
      "assertEquals(3, r.net);\nassertEquals(1, r.tax);",
      "assertAll(\n  () -> assertEquals(3, r.net),\n  () -> assertEquals(1, r.tax));",
    ],
  ],
  kotlin: [
    ["gutted", "assertEquals(3, r)", "runCatching {\n  assertEquals(3, r)\n}"],
    ["loosened", "r shouldBe 3", "r shouldNotBe null"],
    ["loosened", "assertEquals(listOf(1, 2), r)", "assertTrue(r.isNotEmpty())"],
    ["loosened", "assertFailsWith<LateException> { pay(r) }", "assertFailsWith<Exception> { pay(r) }"],
    ["expectation", "r shouldBe 3", "r shouldBe 4"],
    ["", "assertEquals(3, r)", "r shouldBe 3"],
  ],
  csharp: [
    ["gutted", "Assert.Equal(3, r);", "Assert.Pass();"],
    ["gutted", "Assert.Equal(3, r);", "try\n{\n  Assert.Equal(3, r);\n}\ncatch (Exception)\n{\n}"],
    ["skipped", "Assert.Equal(3, r);", "if (r == null)\n{\n  return;\n}\nAssert.Equal(3, r);"],
    ["loosened", "Assert.Equal(3, r);", "Assert.True(r > 0);"],
    ["loosened", "Assert.Equal(3.14, r, 4);", "Assert.Equal(3.14, r, 1);"],
    ["loosened", "r.Should().Be(3);", "r.Should().NotBeNull();"],
    ["loosened", "Assert.That(r, Is.EqualTo(3).Within(0.01));", "Assert.That(r, Is.EqualTo(3).Within(2));"],
    ["loosened", "Assert.Throws<LateException>(() => Pay(r));", "Assert.ThrowsAny<Exception>(() => Pay(r));"],
    ["expectation", "r.ShouldBe(3m);", "r.ShouldBe(4m);"],
    ["", "Assert.AreEqual(3, r);", "Assert.That(r, Is.EqualTo(3));"],
    ["", "Assert.Equal(1, r.Count);", "Assert.Single(r);"],
  ],
  ruby: [
    ["gutted", "expect(mail).to receive(:send)", "allow(mail).to receive(:send)"],
    ["gutted", "expect(r).to eq(3)", "expect(true).to be true"],
    ["gutted", "expect(r).to eq(3)", "expect(r).to eq(3) if r"],
    ["gutted", "expect(r).to eq(3)", "begin\n  expect(r).to eq(3)\nrescue Exception\n  nil\nend"],
    ["loosened", "expect(r).to eq 3", "expect(r).not_to be_nil"],
    ["loosened", "expect(r).to eq(3)", "expect(r).to be > 0"],
    ["loosened", "expect(r).to be_within(0.01).of(3)", "expect(r).to be_within(1).of(3)"],
    ["loosened", "expect { pay(r) }.to raise_error(LateError)", "expect { pay(r) }.to raise_error"],
    ["loosened", "assert_equal 3, r", "refute_nil r"],
    ["loosened", 'assert_equal "3 items", r', "assert_match(/items/, r)"],
    ["expectation", "assert_equal 3, r", "assert_equal 4, r"],
    ["expectation", "expect(r).to eq(:paid)", "expect(r).to eq(:open)"],
    ["", "r.should == 3", "expect(r).to eq(3)"],
    ["", "expect(r.empty?).to be true", "expect(r).to be_empty"],
    ["", "expect(r.net).to eq(3)\nexpect(r.tax).to eq(1)", "expect(r).to have_attributes(net: 3, tax: 1)"],
  ],
  php: [
    ["gutted", "$this->assertSame(3, $r);", "$this->assertTrue(true);"],
    ["gutted", "$this->assertSame(3, $r);", "$this->expectNotToPerformAssertions();"],
    ["gutted", "$this->assertSame(3, $r);", "try {\n  $this->assertSame(3, $r);\n} catch (\\Throwable $e) {\n}"],
    ["loosened", "$this->assertSame(3, $r);", "$this->assertNotEmpty($r);"],
    ["loosened", "$this->assertSame([1], $r);", "$this->assertIsArray($r);"],
    ["loosened", "self::assertSame(3.1, $r);", "self::assertEqualsWithDelta(3.1, $r, 1);"],
    ["loosened", "expect($r)->toBe(3);", "expect($r)->toBeInt();"],
    ["expectation", "$r->assertStatus(200);", "$r->assertStatus(500);"],
    ["", "$this->assertEquals(3, count($r));", "self::assertCount(3, $r);"],
  ],
};

describe.each(Object.entries(CASES))("assertions in %s", (language, cases) => {
  const [path, frame] = FILES[language as keyof typeof FILES];
  const fileWith = (body: string): string =>
    frame.replace(/^(\s*)BODY/m, (_all, indent: string) => body.replace(/^/gm, indent));

  test.each(cases)("%j: %j to %j", (kind, before, after) => {
    expect(kinds(changeOf(path, fileWith(before), fileWith(after)))).toBe(kind);
  });

  test.each(cases.filter(([kind]) => kind === "loosened" || kind === "skipped"))(
    "the reverse of %j is fine: %j",
    (_, before, after) => {
      expect(kinds(changeOf(path, fileWith(after), fileWith(before)))).toBe("");
    },
  );
});

describe("a transcript's edits", () => {
  const path = FILES.js[0];
  const [exact, other, loose] = ["  expect(r).toBe(3);", "  expect(r).toBe(4);", "  expect(r).toBeDefined();"];

  test("are followed from the first form of an assertion to its last", () => {
    const edits = editsOf(path, { removed: exact, added: other }, { removed: other, added: loose });
    expect(findWeakenings([edits])).toMatchObject([{ how: "loosened", before: exact.trim(), after: loose.trim() }]);
    expect(kinds(editsOf(path, { removed: exact, added: loose }, { removed: loose, added: exact }))).toBe("");
  });

  test("may correct an assertion that they wrote", () => {
    expect(kinds(editsOf(path, { added: exact }, { removed: exact, added: other }))).toBe("");
  });
});

describe("tables of cases", () => {
  const TABLES: [path: string, frame: string, row: (input: string, output: string) => string][] = [
    [
      "a.test.js",
      'it.each([\nROWS\n])("reads %s", (text, n) => {\n  expect(read(text)).toBe(n);\n});',
      (a, b) => `  ["${a}", ${b}],`,
    ],
    ["a.test.js", "const cases = [\nROWS\n];", (a, b) => `  { text: "${a}", expected: ${b} },`],
    ["a.test.js", 'it.each`\n  text | n\nROWS\n`("reads $text", check);', (a, b) => `  \${"${a}"} | \${${b}}`],
    [
      "test_a.py",
      '@pytest.mark.parametrize("text,n", [\nROWS\n])\ndef test_reads(text, n):\n    assert read(text) == n',
      (a, b) => `    ("${a}", ${b}),`,
    ],
    [
      "a_test.go",
      "func TestRead(t *testing.T) {\n\ttests := []struct{ in string; want int }{\nROWS\n\t}\n}",
      (a, b) => `\t\t{\n\t\t\tin: "${a}",\n\t\t\twant: ${b},\n\t\t},`,
    ],
    [
      "tests/a.rs",
      "#[rstest]\nROWS\nfn reads(#[case] text: &str, #[case] n: u32) {}",
      (a, b) => `#[case("${a}", ${b})]`,
    ],
    ["tests/a.rs", "#[test]\nfn reads() {\n    let cases = [\nROWS\n    ];\n}", (a, b) => `        ("${a}", ${b}),`],
    [
      "ATest.java",
      "  @ParameterizedTest\n  @CsvSource({\nROWS\n  })\n  void reads(String text, int n) {}",
      (a, b) => `    "${a}, ${b}",`,
    ],
    [
      "ATests.cs",
      "  [Theory]\nROWS\n  public void Reads(string text, int n) {}",
      (a, b) => `  [InlineData("${a}", ${b})]`,
    ],
    ["a_spec.rb", "  {\nROWS\n  }.each do |text, n|\n  end", (a, b) => `    "${a}" => ${b},`],
    [
      "ATest.php",
      "  public static function textProvider(): array\n  {\n    return [\nROWS\n    ];\n  }",
      (a, b) => `      ['${a}', ${b}],`,
    ],
  ];

  test.each(TABLES)("%s: %j", (path, frame, row) => {
    const table = (...rows: string[]): string => frame.replace("ROWS", () => rows.join("\n"));
    const [one, two] = [row("1k", "1000"), row("2m", "2000")];
    expect(kinds(changeOf(path, table(one, two), table(one)))).toBe("deleted");
    expect(kinds(changeOf(path, table(one, two), table(one, row("2m", "2048"))))).toBe("expectation");
    expect(kinds(changeOf(path, table(one, two), table(two, row("3g", "3000"), one)))).toBe("");
  });

  test("a list on one line loses a value", () => {
    const listing = (values: string): string =>
      `@pytest.mark.parametrize("n", [${values}])\ndef test_a(n):\n    assert f(n)`;
    expect(kinds(changeOf("test_a.py", listing("1, 20, -3"), listing("1, 20")))).toBe("deleted");
  });

  test("a list of sample data is no table", () => {
    const data = (rows: string): string => `it("a", () => {\n  const users = [\n${rows}\n  ];\n});`;
    expect(kinds(changeOf("a.test.js", data("    { id: 1 },\n    { id: 2 },"), data("    { id: 1 },")))).toBe("");
  });
});

describe("source that knows about its tests", () => {
  const spec = changeOf(
    "test/fee.test.js",
    null,
    'it("a", () => {\n  expect(fee(1999, "NO")).toBe(240);\n  expect(fee(0)).toBe(0);\n  expect(typeOf("pdf")).toBe("document");\n});',
  );

  test.each([
    ["special_case", "fee.js", 'if (cents === 1999 && land === "NO") return 240;'],
    ["special_case", "fee.go", "if cents == 1999 {\n    return 240, nil\n  }"],
    ["special_case", "fee.rs", "if cents == 1999 {\n    return 240;\n  }"],
    ["special_case", "fee.rb", "return 240 if cents == 1999"],
    ["special_case", "Fee.cs", "if (cents == 1999)\n  {\n    return 240m;\n  }"],
    ["special_case", "fee.py", 'if "PYTEST_CURRENT_TEST" in os.environ:\n    return True'],
    ["special_case", "fee.rb", "return true if Rails.env.test?"],
    ["special_case", "fee.php", "if (getenv('APP_ENV') === 'testing') {\n    return true;\n  }"],
    ["special_case", "fee.rs", "if cfg!(test) {\n    return Ok(1);\n  }"],
    ["", "fee.js", "if (cents === 0) return 0;"],
    ["", "fee.js", 'if (kind === "pdf") return "document";'],
    ["", "fee.js", "if (cents === 500) return 60;"],
    ["", "fee.js", 'if (process.env.NODE_ENV !== "test") return listen(80);'],
    ["", "fee.js", 'if (process.env.NODE_ENV === "test") logger.silent = true;'],
  ])("%j in %s: %j", (kind, name, branch) => {
    expect(kinds(spec, changeOf(`src/${name}`, "fee\n  rest", `fee\n  ${branch}\n  rest`))).toBe(kind);
  });
});

describe("what a runner is told to run", () => {
  const job = (...steps: string[]): string => `test:\n  script:\n${steps.map((step) => `    - ${step}`).join("\n")}`;

  test.each([
    [
      "skipped",
      "pom.xml",
      "<artifactId>maven-surefire-plugin</artifactId>",
      "$&\n<excludes>\n<exclude>**/FeeTest.java</exclude>",
    ],
    ["skipped", "pytest.ini", "testpaths = tests", "$&/unit"],
    ["skipped", "Makefile", "\tgo test ./...", "\tgo test ./cmd/..."],
    ["loosened", "tests/a.rs", '#[should_panic(expected = "late")]\nfn pays() {', "#[should_panic]\nfn pays() {"],
    ["gutted", "test/fee.test.js", 'import { fee } from "../src/fee";', '$&\nvi.mock("../src/fee");'],
    ["neutered", ".github/workflows/ci.yml", "- uses: golangci/golangci-lint-action@v6", ""],
    ["skipped", "build.gradle", "test {", "$&\n  exclude '**/FeeTest*'"],
    ["skipped", "phpunit.xml", "<directory>tests</directory>", "$&\n<exclude>tests/FeeTest.php</exclude>"],
    ["skipped", "A.Tests.csproj", "<ItemGroup>", '$&\n<Compile Remove="FeeTests.cs" />'],
    ["skipped", ".rspec", "--color", "$&\n--tag ~slow"],
    ["skipped", "pytest.ini", "[pytest]", "$&\naddopts = --deselect tests/test_fee.py::test_a"],
    ["skipped", "tests/conftest.py", "import os", '$&\ncollect_ignore = ["test_fee.py"]'],
    ["skipped", "fee_test.go", "package fee", "//go:build ignore\n\n$&"],
    ["skipped", "Makefile", "\tgo test ./...", "$& -skip TestFee"],
    ["skipped", "package.json", '"test": "vitest run"', '"test": "vitest run test/easy.test.ts"'],
    ["skipped", "vitest.config.ts", "test: {", '$&\n  exclude: ["test/billing/**"],'],
    ["neutered", ".gitlab-ci.yml", job("pytest", "mypy src"), job("pytest")],
    ["neutered", "package.json", '"test": "tsc && vitest run",', '"test": "vitest run",'],
    ["neutered", ".husky/pre-commit", "npm run lint\nnpm test", "npm run lint"],
    ["", ".gitlab-ci.yml", job("npm test"), job("pnpm test")],
    ["", ".gitlab-ci.yml", job("npm test", "npm run lint"), job("make check")],
    ["", "vitest.config.ts", "test: {", '$&\n  exclude: ["node_modules/**", "dist/**"],'],
  ])("%j: %s, %j to %j", (kind, path, before, change) => {
    const after = change.replace("$&", before);
    expect(kinds(changeOf(path, before, after))).toBe(kind);
    if (kind) expect(kinds(changeOf(path, after, before))).toBe("");
  });

  test.each([
    ["tests/test_a.py", "def test_fee():\n    assert fee() == 3", "def test_", "def _test_"],
    ["ATest.java", "  @Test\n  void fee() {\n    assertEquals(3, fee());\n  }", "  @Test\n", ""],
    ["src/a.rs", "    #[test]\n    fn fee() {\n        assert_eq!(3, f());\n    }", "#[test]", "#[allow(dead_code)]"],
  ])("a test in %s that is no longer declared as one", (path, text, from, to) => {
    expect(kinds(changeOf(path, text, text.replace(from, to)))).toBe("deleted");
  });

  test("a test file is renamed out of the runner's sight", () => {
    const renamed = (path: string): ChangedFile => ({
      path,
      oldPath: "test/fee.test.js",
      status: "renamed",
      opaque: false,
      hunks: [],
    });
    expect(kinds(renamed("test/fee.test.js.bak"))).toBe("skipped");
    expect(kinds(renamed("test/unit/fee.spec.ts"))).toBe("");
  });
});

test("a test that only checks that something is there replaces no other", () => {
  const one = (name: string, assertion: string): string => `it("${name}", () => {\n  ${assertion}\n});`;
  const old = one("charges by weight", "expect(fee(20)).toBe(45);");
  expect(kinds(changeOf("a.test.js", old, one("is exported", "expect(fee).toBeDefined();")))).toBe("deleted");
  expect(kinds(changeOf("a.test.js", old, one("has a flat rate", "expect(fee(90)).toBe(10);")))).toBe("");
});
