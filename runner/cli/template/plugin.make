# pkg-config looks for clgauge in PKG_CONFIG_PATH, then beside the clgauge that wrote this file.
CLGAUGE_PC_FOLDER = @PC_FOLDER@
PKG_CONFIG ?= pkg-config
ask = $(or $(shell PKG_CONFIG_PATH="$(PKG_CONFIG_PATH)":$(CLGAUGE_PC_FOLDER) \
	$(PKG_CONFIG) $(1) clgauge),$(error set PKG_CONFIG_PATH to the folder that holds clgauge.pc))

CFLAGS ?= -O2 -g -Wall -Wextra

@NAME@.so: $(wildcard *.c *.h)
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC $(call ask,--cflags) -shared $(LDFLAGS) -o $@ \
		$(filter %.c,$^) $(call ask,--libs) $(LDLIBS)

install: @NAME@.so
	install -D -m 644 -t "$(DESTDIR)"$(call ask,--variable=plugindir) $<

clean:
	rm -f @NAME@.so

.PHONY: install clean
