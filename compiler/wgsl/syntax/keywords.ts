/** WGSL's keywords, reserved words and identifier pattern. */

function createWordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const KEYWORDS: ReadonlySet<string> = createWordSet(`
  alias break case const const_assert continue continuing default diagnostic discard else enable
  false fn for if let loop override requires return struct switch true var while
`);

/** Words that are unused but reserved for future versions of WGSL. */
export const RESERVED_WORDS: ReadonlySet<string> = createWordSet(`
  NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become
  cast catch class co_await co_return co_yield coherent column_major common compile
  compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype delete
  demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough
  filter final finally friend from fxgroup get goto groupshared highp impl implements import inline
  instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable
  namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null
  nullptr of operator package packoffset partition pass patch pixelfragment precise precision
  premerge priv protected pub public readonly ref regardless register reinterpret_cast require
  resource restrict self set shared sizeof smooth snorm static static_assert static_cast std
  subroutine super target template this thread_local throw trait try type typedef typeid typename
  typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with
  writeonly yield
`);

/** Whether `name` is a keyword or a reserved word, and so is not a valid identifier. */
export function isReservedWord(name: string): boolean {
  return KEYWORDS.has(name) || RESERVED_WORDS.has(name);
}

/** Code point ranges (hex) of the identifier characters added in Unicode 15 to 17. WGSL uses 14. */
const POST_UNICODE_14_RANGES = `
  88f-897 c5c cdc cf3 ece 1acf-1aeb 1c89-1c8a 200c-200d 30fb a7cb-a7cf a7d2 a7d4 a7da-a7f1 ff65
  105c0-105f3 10940-10959 10d40-10d85 10ec2-10eff 1123f-11241 11380-113e2 116d0-116e3 11b60-11bf9
  11db0-11de9 11f00-11f5a 1342f-143fa 16100-16139 16d40-16d79 16ea0-16ed3 16ff2-16ff6 187f8-187ff
  18cff 18d09-18df2 1b132 1b155 1ccf0-1ccf9 1df25-1df2a 1e030-1e08f 1e4d0-1e6ff 2b739-2b73f
  2cea2-2cead 2ebf0-2ee5d 31350-33479
`;

let identifierPattern: RegExp | undefined;

/**
 * Returns a sticky regular expression for a Unicode identifier, keyword or reserved word. It is
 * compiled lazily: the Unicode tables take milliseconds to load, and most sources are ASCII.
 */
export function getIdentifierPattern(): RegExp {
  const formatExcludedRanges = (): string =>
    POST_UNICODE_14_RANGES.replace(/\s*(\w+)\s*/g, "\\u{$1}");
  identifierPattern ??= new RegExp(
    `(?=[_\\p{XID_Start}])(?:(?![${formatExcludedRanges()}])\\p{XID_Continue})+`,
    "uy",
  );
  return identifierPattern;
}
