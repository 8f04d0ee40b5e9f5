// Views as release 0.2.0 saved them. With each, at 1920 x 1080 in that release: its near and far plane, 0 for none,
// and a point with its pixel.
{"never fitted", 0.100000001, 1000, {-19.0945835, -12.3303308, -37.6552582}, {1016.118, 502.5877}, R"(eyepoint view 1
position 3 2 5
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 1000
end
)"},
{"set planes", 0.5, 200, {-19.0945835, -12.3303308, -37.6552582}, {1016.118, 502.5877}, R"(eyepoint view 1
position 3 2 5
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.5 200
end
)"},
{"a large fit", 7.82596111, 104830.688, {17057.3066, 11371.9375, 28423.0156}, {1016.092, 502.5845}, R"(eyepoint view 1
position 17079.402 11386.268 28465.67
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 1000
subject 0 0 0 17320.508075688773 35094.83452060901
scene 0 0 0 17320.508075688773
end
)"},
{"standing in a large fit", 0.283860922, 37186.9141, {877.905396, 5.66966915, 857.344788}, {1016.118, 502.5879}, R"(eyepoint view 1
position 900 20 900
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 1000
subject 0 0 0 17320.508075688773 35094.83452060901
scene 0 0 0 17320.508075688773
end
)"},
{"a fit between set planes", 0.5, 5000, {12.0642223, 8.44220448, 14.276082}, {1016.118, 502.5877}, R"(eyepoint view 1
position 34.158806 22.772535 56.93134
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.5 5000
subject 0 0 0 34.64101615137755 70.18966904121802
scene 0 0 0 34.64101615137755
end
)"},
{"a close zoom with no far plane", 0.000171327731, 0, {-22.09375, -14.3297758, -42.6538696}, {1016.118, 502.5877}, R"(eyepoint view 1
position 0.00083379087 0.0005558606 0.0013896513
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.001 none
subject 0 0 0 1.7320508075688772 0.0017132772271025126
scene 0 0 0 1.7320508075688772
end
)"},
{"an edited near plane", 1.5, 3144.92065, {490.287476, 327.25769, 811.31488}, {1016.118, 502.5877}, R"(eyepoint view 1
position 512.3821 341.588 853.9701
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 1.5 1000
subject 0 0 0 519.6152422706632 1052.8450356182702
scene 0 0 0 519.6152422706632
held_near 1.5
end
)"},
{"orthographic", -965.359314, 1034.64136, {-5.23603868, -3.09130073, -14.557683}, {1181.274, 392.4843}, R"(eyepoint view 1
position 16.858545 11.23903 28.097574
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
orthographic 14.642496
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 1000
subject 0 0 0 8.660254037844387 34.64101615137755
scene 0 0 0 8.660254037844387
end
)"},
{"orthographic from set planes", -19653.5938, 20346.4141, {146.490891, 98.0599594, 238.32048}, {982.1274, 525.2485}, R"(eyepoint view 1
position 168.58546 112.3903 280.97574
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
orthographic 146.42496
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.5 20000
subject 0 0 0 86.60254037844386 346.41016151377545
scene 0 0 0 86.60254037844386
end
)"},
{"an orthographic lens of the user's", 0.100000001, 1000, {-19.0945835, -12.3303308, -37.6552582}, {1122, 432.0001}, R"(eyepoint view 1
position 3 2 5
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
orthographic 20
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 1000
end
)"},
{"a set far plane, a fit of 1000, a part, zoomed out, flown far back", 0.891978681, 219797.016, {-345336.031, -266373.938, -894584.312}, {1100.296, 493.2346}, R"(eyepoint view 1
position 53653.492 35435.66 87889.14
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 90000
subject 500 0 -700 10.000166893005371 362.8572639206639
scene 0 0 0 1000
end
)"},
{"a set far plane, a fit of 10000, orthographic, zoomed in, an edited near plane", -207617.203, 110794.68, {10355.918, 6746.6167, 16724.9473}, {1176, 539.9999}, R"(eyepoint view 1
position 10119.926 6746.6167 16866.543
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
orthographic 1376.0569
shift 0 0
pixel_aspect 1
frame_aspect none
planes -207617.2 90000
subject 0 0 0 10000 20794.47072578968
scene 0 0 0 10000
held_near -207617.2
held_far 110794.68
end
)"},
{"set planes, a fit of 10000, flown far back", 0.5, 12538272, {-19886534, -15316310, -51392580}, {1100.296, 493.2346}, R"(eyepoint view 1
position 3046098 2030731.8 5076829.5
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.5 700
subject 0 0 0 10000 20794.470148369062
scene 0 0 0 10000
end
)"},
{"set planes, a fit of 1000, a part, flown back, an edited near plane", 1.5, 3653.29175, {-2478.11914, -2257.29541, -8073.59766}, {1100.296, 493.2346}, R"(eyepoint view 1
position 550.60046 33.73364 -615.6659
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 1.5 700
subject 500 0 -700 10.000166893005371 20.794817193530882
scene 0 0 0 1000
held_near 1.5
end
)"},
{"set planes, a fit of 1000, flown back, an edited far plane", 0.927411199, 5698.61768, {-33034.1094, -25442.377, -85369.7344}, {1100.296, 493.2346}, R"(eyepoint view 1
position 5059.963 3373.3083 8433.271
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.5 5698.6177
subject 0 0 0 1000 2079.4470148369064
scene 0 0 0 1000
held_far 5698.6177
end
)"},
{"a set far plane, a fit of 1000, a part, orthographic, flown closer", -46624.1719, 46628.332, {505.129974, 0.674674988, -700.784058}, {1175.999, 540.0003}, R"(eyepoint view 1
position 501.012 0.674675 -698.3133
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
orthographic 24.01178
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 90000
subject 500 0 -700 10.000166893005371 20.794811328647214
scene 0 0 0 1000
end
)"},
{"a fit of 1", 0.100000001, 1000, {-6.60682249, -5.0884757, -17.073946}, {1100.296, 493.2346}, R"(eyepoint view 1
position 1.0119926 0.6746617 1.6866542
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 1000
subject 0 0 0 1 2.0794470148369064
scene 0 0 0 1
end
)"},
{"a fit of 1, flown back", 0.100000001, 1000, {-33.034111, -25.4423771, -85.3697281}, {1100.296, 493.2346}, R"(eyepoint view 1
position 5.0599627 3.3733084 8.433271
angles 30.96375653207352 -18.931823180865184 0
world_up 0 1 0
perspective 60
shift 0 0
pixel_aspect 1
frame_aspect none
planes 0.1 1000
subject 0 0 0 1 2.0794470148369064
scene 0 0 0 1
end
)"},
