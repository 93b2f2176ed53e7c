import { expect, test } from "vitest";
import { setJsonValue } from "../../tools/authoring/edit-json.ts";

test.each([
  ['"a": 1 // why', '"a": 1, // why', ""],
  ['"a": 1, // why', '"a": 1, // why', ","],
  ['"a": 1 , // why', '"a": 1, // why', ","],
  ['"a": 1 /* why */,', '"a": 1 /* why */,', ","],
  ['"a": 1 /* why */ ', '"a": 1, /* why */', ""],
  ['"a": 1 /* why, */ // and how', '"a": 1, /* why, */ // and how', ""],
  ['"a": 1 /* why,\n  and how */', '"a": 1, /* why,\n  and how */', ""],
])("a new key is inserted after the comments of %j", (before, after, comma) => {
  expect(setJsonValue(`{\n  ${before}\n}\n`, ["b"], 2)).toBe(
    `{\n  ${after}\n  "b": 2${comma}\n}\n`,
  );
});

test("the first key is inserted after a comment on the opening brace", () => {
  expect(setJsonValue("{ // why\n}\n", ["b"], 2)).toBe('{ // why\n  "b": 2\n}\n');
});

test("a new key uses the file's indentation and line endings", () => {
  const edited = setJsonValue('{\r\n\t"a": 1 // why\r\n}\r\n', ["b"], 2);
  expect(edited).toBe('{\r\n\t"a": 1, // why\r\n\t"b": 2\r\n}\r\n');
});
