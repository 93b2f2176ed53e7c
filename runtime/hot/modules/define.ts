/** Keeps one object per plain WGSL module and codec across edits, and queues their updates. */

import type { WgslModuleRecord } from "../../../format/wgsl-module.ts";
import { toCheckedValue } from "../../modules/codecs.ts";
import { setModuleObserver } from "../../modules/observer.ts";
import type { Codec } from "../../modules/types.ts";
import { enqueueUpdate } from "../transaction.ts";
import { createLenientWriter } from "./migration.ts";
import { listPipelines, observer, usesModule } from "./objects.ts";
import { createModulesUpdate, type ModuleExports, pendingEdits } from "./update.ts";

interface LiveModule extends ModuleExports {
  /** The JSON of the record that was last defined, whether or not it has been applied. */
  json: string;
  /** The JSON of each codec's layout when the module's importers last ran. */
  importedLayouts: ReadonlyMap<string, string>;
}

/** Keyed by the record's `name`. */
const liveModules = new Map<string, LiveModule>();

/** `invalidate` passes the update on to the module's importers. */
export function defineWgslModule(
  module: WgslModuleRecord,
  generatedCodecs: Readonly<Record<string, Codec>>,
  invalidate: () => void,
): ModuleExports {
  setModuleObserver(observer);
  const json = JSON.stringify(module);
  const live = liveModules.get(module.name);
  if (live?.json === json) return live;
  if (live && listPipelines().some((pipeline) => usesModule(pipeline, live.module))) {
    live.json = json;
    const codecs = mapWriters(generatedCodecs, (codec) =>
      live.importedLayouts.get(codec.name) === JSON.stringify(codec.layout)
        ? codec.write
        : createLenientWriter(codec),
    );
    pendingEdits.set(live, { module, codecs });
    enqueueUpdate(live, module.name, () => createModulesUpdate(live));
    return live;
  }
  const created = {
    module,
    codecs: mapWriters(generatedCodecs, withFirstValueCheck),
    json,
    importedLayouts: new Map(
      Object.values(generatedCodecs).map(({ name, layout }) => [name, JSON.stringify(layout)]),
    ),
  };
  liveModules.set(module.name, created);
  if (!live) return created;
  pendingEdits.delete(live);
  // The application has created its own pipelines from `code`, which only it can replace.
  invalidate();
  return created;
}

function mapWriters(
  codecs: Readonly<Record<string, Codec>>,
  getWriter: (codec: Codec) => Codec["write"],
): Record<string, Codec> {
  return Object.fromEntries(
    Object.values(codecs).map((codec) => [codec.name, { ...codec, write: getWriter(codec) }]),
  );
}

/** Checking every value would make development frames many times slower than production's. */
function withFirstValueCheck(codec: Codec): Codec["write"] {
  let isChecked = false;
  return (views, byteOffset, value) => {
    if (!isChecked) toCheckedValue(codec, value);
    isChecked = true;
    codec.write(views, byteOffset, value);
  };
}
