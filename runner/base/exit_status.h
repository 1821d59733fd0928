#ifndef BASE_EXIT_STATUS_H
#define BASE_EXIT_STATUS_H

typedef enum exit_status {
    EXIT_AS_EXPECTED = 0,
    EXIT_UNEXPECTED = 1, /* a failure or a regression */
    EXIT_WRONG_CALL = 2, /* a wrong call or config */
    EXIT_COULD_NOT_RUN = 3
} exit_status;

#endif
