# Everything that builds, tests and lints Hachure. ./run installs it into .env/build.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - cxx-compiler=2.0
  - gxx=15
  - cmake=4.4
  - ninja=1.13
  - mold=2.40
  - clang-tools=22.1
  - clang-22=22.1  # for the built-in headers that clang-tidy needs
  # Window
  - glfw=3.5
  - glad=0.1.36
  - imgui=1.92.8
  - libgl-devel=1.7
  - libvulkan-headers=1.4  # ImGui's CMake config asks for them
  - font-ttf-ubuntu=0.83
  # Maths, vectors, threads, geometry
  - glm=1.0
  - libhwy=1.4
  - tbb-devel=2023.1
  - geos=3.14
  - libboost-headers=1.91
  # Denoising
  - openimagedenoise=2.5
  # Files
  - libgdal-core=3.13
  - proj=9.9
  - openexr=3.4
  - assimp=6.0
  - draco=1.5
  - meshoptimizer=1.0
  - cairo=1.18
  - pugixml=1.15
  - nlohmann_json=3.12
  - libzip=1.12
  - zlib=1.3
  - sqlite>=3.50  # an old one would overwrite the library of libsqlite
  - icu=78
  # Text
  - harfbuzz=14.6
  - fontconfig=2.18
  # Command line
  - cli11=2.7
  # Tests
  - catch2=3.16
