R"(eyepoint view 4
  position 1 -7.5 3.25
  angles 90 -30 0
  world_up 0 0 1
  orthographic 12
  shift 0.25 0
  pixel_aspect 1
  frame_aspect 1.5
  planes -2 automatic
  perspective_fov 30
  perspective_planes 0.5 none
  scene 0 1 2 40
  scene_box -30 -19 1.5 30 21 2.5
  focus -0.5 -7.5 1.25 4
  current
  end
)"
