/* The part of the text report that shows benchmark figures. */
#ifndef REPORT_SUMMARY_FIGURES_H
#define REPORT_SUMMARY_FIGURES_H

#include "report/figures.h"
#include "report/terminal.h"

void summary_print_figures(const terminal *to, const figure_set *set, bool every_figure);

#endif
