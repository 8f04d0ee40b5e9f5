// Views as release 0.4.0 saved them. With each, at 1920 x 1080 in that release: its near and far plane, and a point
// with its pixel.
{"a floor plan", 127.27922, 63425.38, {867.317383, 743.922363, -758.15625}, {1016.000, 502.000}, R"(eyepoint view 3
  position 9239.208 6159.9727 15398.681
  angles 30.96375653207352 -18.931823180865184 0
  world_up 0 1 0
  perspective 60
  shift 0 0
  pixel_aspect 1
  frame_aspect none
  planes automatic automatic
  scene 0 0.5 0 12727.922
  focus 0 0.5 0 12727.922
  current
  end
)"},
{"inside the sphere of a floor plan", 0.1, 32887.965, {360.900269, -160.387207, -163.283936}, {1016.000, 502.000}, R"(eyepoint view 3
  position 2000 900 3000
  angles 30.96375653207352 -18.931823180865184 0
  world_up 0 1 0
  perspective 60
  shift 0 0
  pixel_aspect 1
  frame_aspect none
  planes automatic automatic
  scene 0 0.5 0 12727.922
  focus 0 0.5 0 12727.922
  end
)"},
{"a small part, orthographic", -715.13055, 238.51862, {0.072724089, 0.0349451639, 0.0734790936}, {1176.000, 540.000}, R"(eyepoint view 3
  position 0.051667742 0.034945164 0.0861129
  angles 30.96375653207352 -18.931823180865184 0
  world_up 0 1 0
  orthographic 0.12277854
  shift 0 0
  pixel_aspect 1
  frame_aspect none
  planes automatic automatic
  perspective_fov 60
  scene 0 0.0005 0 0.07071245
  focus 0 0 0 0.07071245
  current
  end
)"},
{"near the centre of a small scene", 0.0017036725, 1000, {-0.438589901, -0.280207485, -0.85572964}, {1016.000, 502.000}, R"(eyepoint view 3
  position 0.01 0.01 0.01
  angles 30.96375653207352 -18.931823180865184 0
  world_up 0 1 0
  perspective 60
  shift 0 0
  pixel_aspect 1
  frame_aspect none
  planes automatic automatic
  scene 0 0.0005 0 0.07071245
  end
)"},
{"orthographic with no scene", -910.0157, 311.5578, {3.02697206, 2, 4.98381662}, {1176.001, 540.000}, R"(eyepoint view 3
  position 3 2 5
  angles 30.96375653207352 -18.931823180865184 0
  world_up 0 1 0
  orthographic 0.15727271
  shift 0 0
  pixel_aspect 1
  frame_aspect none
  planes automatic automatic
  perspective_fov 60
  focus 0 0 0 0
  current
  end
)"},
