# The peers that ./run bench links. They live in .env/bench, apart from what builds the product.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cairo=1.18
  - embree=4.4
  - libopencv=4.13=headless*
