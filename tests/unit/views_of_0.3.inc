// Views as release 0.3.0 saved them. With each, at 1920 x 1080 in that release: its near and far plane, 0 for none,
// and a point with its pixel.
{"never fitted", 0.100000001, 1000, {-19.0476189, -12.2633247, -37.5495033}, {1016, 502}, R"(eyepoint view 2
position 3 2 5
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes automatic automatic
end
)"},
{"no far plane", 0.5, 0, {-19.0476189, -12.2633247, -37.5495033}, {1016, 502}, R"(eyepoint view 2
position 3 2 5
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.5 none
end
)"},
{"a large fit", 7.82596111, 104830.688, {17057.3555, 11372.0039, 28423.1211}, {1016.006, 502.0114}, R"(eyepoint view 2
position 17079.402 11386.268 28465.67
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes automatic automatic
scene 0 0 0 17320.508
focus 0 0 0 17320.508
current
end
)"},
{"a fixed near plane", 100, 104830.688, {17057.3555, 11372.0039, 28423.1211}, {1016.006, 502.0114}, R"(eyepoint view 2
position 17079.402 11386.268 28465.67
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 100 automatic
scene 0 0 0 17320.508
focus 0 0 0 17320.508
current
end
)"},
{"orthographic from a fixed near plane", -1090573.5, 410317.625, {18641.75, 12734.0312, 26985.5625}, {1015.999, 502.0002}, R"(eyepoint view 2
position 17079.402 11386.268 28465.67
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
orthographic 40524.023
shift 0 0
pixel_aspect 1
frame_aspect none
planes automatic automatic
perspective_planes 100 automatic
scene 0 0 0 17320.508
focus 0 0 0 17320.508
current
end
)"},
{"orthographic with fixed planes", -500, 90000, {18641.7363, 12734.0088, 26985.4746}, {1016, 502}, R"(eyepoint view 2
position 17079.402 11386.268 28465.67
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
orthographic 40524.023
shift 0 0
pixel_aspect 1
frame_aspect none
planes -500 90000
perspective_planes 100 automatic
scene 0 0 0 17320.508
focus 0 0 0 17320.508
current
end
)"},
{"rolled, inside the scene", 0.100000001, 19866.4062, {894.024231, 5.50883198, 852.520569}, {1016, 502.0001}, R"(eyepoint view 2
position 900 20 900
angles 10 -20 15
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes automatic automatic
scene 0 0 0 8660.254
focus 0 0 0 8660.254
end
)"},
{"Z-up with intrinsics", 0.100000001, 1000, {-24.1954746, -12.8972092, -34.2234573}, {1016, 502}, R"(eyepoint view 2
position 3 2 5
angles 123.6900650968964 -54.20423885607395 0
world_up 0 0 1
perspective 42.74124453868637
shift 0.0203125 0.037962962
pixel_aspect 0.98571426
frame_aspect 1.7777778
planes automatic automatic
end
)"},
