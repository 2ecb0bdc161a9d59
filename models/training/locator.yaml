# An Ultralytics network far narrower than nano, with one output level at stride 8.
# Each cell says whether a card shows there, where its corners are, and how far off that may be.
nc: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [24, 3, 2]]
  - [-1, 1, Conv, [24, 3, 1]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]] # 4: stride 8
  - [-1, 1, Conv, [80, 3, 2]]
  - [-1, 1, Bottleneck, [80, True, 1, [3, 3], 1.0]] # 6: stride 16
  - [-1, 1, Conv, [112, 3, 2]]
  - [-1, 2, Bottleneck, [112, True, 1, [3, 3], 1.0]]
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 6], 1, Concat, [1]]
  - [-1, 1, Conv, [80, 1, 1]]
  - [-1, 1, Bottleneck, [80, True, 1, [3, 3], 1.0]]
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, Conv, [56, 1, 1]]
  - [-1, 1, Bottleneck, [56, True, 1, [3, 3], 0.75]]
  - [-1, 1, nn.Conv2d, [56, 9, 1]]
