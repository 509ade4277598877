include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/gbuf)

install(DIRECTORY include/gbuf DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(GBUF_COMMAND)
  install(TARGETS gbuf_command)
  install(FILES tools/save_gbuffer.py DESTINATION ${CMAKE_INSTALL_DATADIR}/gbuf)
endif()

install(TARGETS gbuf EXPORT gbuf_targets)
install(EXPORT gbuf_targets NAMESPACE gbuf:: FILE gbuf-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(gbuf-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/gbuf-config.cmake cmake/gbuf-compiled.cmake ${PROJECT_BINARY_DIR}/gbuf-config-version.cmake DESTINATION ${package_dir})

# Relative to the .pc file, so that the install can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig
           OUTPUT_VARIABLE include_from_pc)
configure_file(cmake/gbuf.pc.in gbuf.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gbuf.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
