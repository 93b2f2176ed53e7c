// With MSAA, screen effects and `reads: depth` surfaces read depth sample 0 of each pixel.

@group(0) @binding(2) var pl_scene_depth: texture_depth_multisampled_2d;
@group(0) @binding(22) var pl_picture_depth: texture_depth_multisampled_2d;
