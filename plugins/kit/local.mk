lib_LIBRARIES = libclgauge-kit.a
pkginclude_HEADERS = runner/include/clgauge/plugin.h %D%/clgauge/calls.h %D%/clgauge/copy.h \
	%D%/clgauge/declare.h %D%/clgauge/device.h %D%/clgauge/format.h %D%/clgauge/kit.h \
	%D%/clgauge/object.h %D%/clgauge/query.h %D%/clgauge/scene.h
libclgauge_kit_a_SOURCES = %D%/access.c %D%/access.h %D%/bench.c %D%/check.c %D%/checker.c \
	%D%/checker.h %D%/codes.c %D%/commands.c %D%/commands.h %D%/contents.c %D%/contents.h \
	%D%/copy.c %D%/damage.c %D%/damage.h %D%/device.c %D%/diagnose.c %D%/diagnose.h \
	%D%/findings.c %D%/format.c %D%/gate.c %D%/handles.c %D%/illegal.c %D%/illegal.h \
	%D%/illegal_bounds.c %D%/illegal_objects.c %D%/image.c %D%/make.h %D%/mapping.c %D%/object.c \
	%D%/on_device.c %D%/on_device.h %D%/pattern.c %D%/pattern.h %D%/query.c %D%/scene_draw.c \
	%D%/scene_legal.c %D%/scene_play.c \
	%D%/scene_params.c %D%/scene_parts.h %D%/scene_sizes.c %D%/scene_stage.c %D%/span.c \
	%D%/span.h %D%/state.c %D%/state.h %D%/tolerance.c %D%/tolerance.h
pkginclude_HEADERS += %D%/clgauge/pointers.h
libclgauge_kit_a_SOURCES += %D%/pointers.c
pkginclude_HEADERS += %D%/clgauge/colour.h
libclgauge_kit_a_SOURCES += %D%/colour.c %D%/complete_soon.c %D%/pairing.c %D%/pairing.h \
	%D%/source.c %D%/source.h
pkginclude_HEADERS += %D%/clgauge/required.h
libclgauge_kit_a_SOURCES += %D%/required.c
libclgauge_kit_a_SOURCES += %D%/primer.c %D%/primer.h
