R"(eyepoint view 1
position 1 -7.5 3.25
angles 90 -30 0
world_up 0 0 1
perspective 90
shift 0.25 0
pixel_aspect 1
frame_aspect 1.5
planes 0.5 none
subject -0.5 -7.5 1.25 4 2.5
scene 0 0 0 40
held_far 700
end
)"
