#ifndef REPORT_OUTLIERS_H
#define REPORT_OUTLIERS_H

#include "report/digest_data.h"

/* Names, in all->outliers, the devices whose speed or failures set them apart from most others of
 * the same model. It takes three of a model to tell which is the odd one. */
void find_outliers(digest *all);

#endif
