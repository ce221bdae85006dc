import { expect, test } from "vitest";
import cases from "../../tests/homework/student_cases.json";
import { studentKey, variantIndex } from "./students";

test.each(cases)("$id gets the variant that Python gives", ({ id, key, variant }) => {
  expect(studentKey(id)).toBe(key);
  expect(variantIndex("1", id, 2, 1000)).toBe(variant);
});
