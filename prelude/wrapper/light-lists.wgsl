// The point and spot lights of raw files. Without `local-lights`, both lists are empty.

// Returns the number of active lights in the view.
fn pl_view_light_count() -> u32 {
  return 0;
}

// Returns the incident light at `worldPos` from a light whose `index` is below that count.
fn pl_view_light(index: u32, worldPos: vec3f) -> Light {
  return Light(vec3f(0, 1, 0), vec3f(), 1, 1e6);
}

// Returns the 1-based view index of an entity's light, or 0 past the end of its list.
fn pl_entity_light_id(entity: u32, index: u32) -> u32 {
  let lightId = extractBits(pl_models[entity].lights[index / 2 % 4], index % 2 * 16, 16);
  return select(0, lightId, index < 8);
}

fn pl_entity_light_count(entity: u32) -> u32 {
  var count = 0u;
  while pl_entity_light_id(entity, count) != 0 {
    count++;
  }
  return count;
}

// An ID of 0 wraps around to an index that no light has.
fn pl_entity_light(entity: u32, index: u32, worldPos: vec3f) -> Light {
  return pl_view_light(pl_entity_light_id(entity, index) - 1, worldPos);
}
