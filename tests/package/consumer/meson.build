project('consumer', 'cpp')
eyepoint = import('cmake').subproject('eyepoint').dependency('eyepoint')
test('consumer', executable('consumer', 'main.cpp', dependencies: eyepoint, cpp_args: '-std=c++23'))
