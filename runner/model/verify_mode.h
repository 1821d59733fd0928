/* Where a case's data are checked. */
#ifndef MODEL_VERIFY_MODE_H
#define MODEL_VERIFY_MODE_H

typedef enum verify_mode {
    VERIFY_AUTO,
    VERIFY_ON_HOST,
    VERIFY_ON_DEVICE
} verify_mode;

#endif
