/* The plugin kit: everything that a test needs besides OpenCL itself. It is linked statically. */
#ifndef CLGAUGE_KIT_H
#define CLGAUGE_KIT_H

#include <clgauge/calls.h>
#include <clgauge/colour.h>
#include <clgauge/copy.h>
#include <clgauge/declare.h>
#include <clgauge/device.h>
#include <clgauge/format.h>
#include <clgauge/object.h>
#include <clgauge/pointers.h>
#include <clgauge/required.h>
#include <clgauge/scene.h>

#endif
