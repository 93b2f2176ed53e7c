// Bind group 2 of a fragment pass. Only the bindings that its `input` line lists are in scope.

@group(2) @binding(0) var scene_color: texture_2d<f32>;
@group(2) @binding(1) var scene_sampler: sampler;
@group(2) @binding(2) var scene_depth: texture_depth_2d;
