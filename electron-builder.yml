# `npm run dist` makes installers for the machine that it runs on. docs/installing.md says more.
appId: org.footfall.Footfall
copyright: Copyright © 2027 The Footfall authors
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  buildResources: assets
beforePack: ./main/launch/beforePack.js
# A Debian package must have this field, and there is no address to give.
extraMetadata:
  homepage: ''
npmRebuild: false
electronLanguages: [en-US, en]

files:
  - out
  - '!out/node_modules'
  - assets/icon.png
  - models/controllers
  - models/packs
# Binaries cannot be loaded from an archive. Node finds these packages in the folder above it.
extraResources:
  - { from: out/node_modules, to: node_modules }
  - { from: out/NOTICES.txt, to: NOTICES.txt }

fileAssociations:
  - ext: footfall
    name: Footfall mission
    description: Footfall mission
    mimeType: application/x-footfall-mission
    role: Editor

electronFuses:
  # The robot link is a plain child process, so that it outlives a crashed app and stops the robot.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  enableCookieEncryption: true
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, deb]
  # Plain `footfall` is the command line.
  executableName: footfall-desktop
  syncDesktopName: true
  icon: assets/icon.svg
  category: Science;Robotics
  maintainer: The Footfall authors
  synopsis: Mission planner for the Unitree Go2
win:
  target: nsis
  icon: assets/icon.png
nsis:
  oneClick: false
  # Windows registers a file type only for an app that all users share.
  perMachine: true
mac:
  target: dmg
  icon: assets/icon.png
  category: public.app-category.utilities
  extendInfo:
    NSLocalNetworkUsageDescription: Footfall connects to your robot.
