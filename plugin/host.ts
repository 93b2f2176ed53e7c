import { readFileSync } from "node:fs";

/** The bundler-specific parts of the emitted code. */
export interface BundlerHost {
  /** Returns a statement that binds `texture.name` to the image's URL in the output. */
  declareTexture(texture: TextureImport): string;
  /** The expression for the bundler's HMR API object. Absent when HMR is disabled. */
  readonly hot?: string;
  /** Returns the HMR event that delivers updated fallback surfaces for `shader`'s materials. */
  getFallbackEventName?(shader: string): string;
  /** Whether an edit has removed the last import of the module `id`. Only a dev server has these. */
  isPruned?(id: string): boolean;
}

export interface TextureImport {
  readonly name: string;
  readonly path: string;
  /** The image's path relative to the importing module. */
  readonly specifier: string;
}

/** Bundlers that parse specifiers as URLs treat these as a fragment, a query and an escape. */
const URL_SYNTAX = /[#?%]/;

/** Wraps `emitDeclaration`, inlining an image as a data URL if its specifier has URL syntax. */
export function addDataUrlFallback(
  emitDeclaration: BundlerHost["declareTexture"],
): BundlerHost["declareTexture"] {
  return (texture) => {
    if (!URL_SYNTAX.test(texture.specifier)) return emitDeclaration(texture);
    // The MIME type is omitted: the runtime detects the image format from the bytes.
    return `const ${texture.name} = "data:;base64,${readFileSync(texture.path, "base64")}";`;
  };
}

/** For bundlers in which an image imported with `query` exports its URL. */
export function createTextureImporter(query: string): BundlerHost["declareTexture"] {
  return addDataUrlFallback(
    ({ name, specifier }) => `import ${name} from ${JSON.stringify(specifier + query)};`,
  );
}
