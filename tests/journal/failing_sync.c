/* Preloaded, it makes syncs fail with EIO as a dying card does, after the data has been written.
 * SYNCS_LEFT, in the environment, is how many more succeed. */

#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

int fsync(int file) {
    (void)file;
    const char *left = getenv("SYNCS_LEFT");
    if (left == NULL) {
        return 0;
    }
    if (atoi(left) == 0) {
        errno = EIO;
        return -1;
    }
    char fewer[16];
    snprintf(fewer, sizeof fewer, "%d", atoi(left) - 1);
    setenv("SYNCS_LEFT", fewer, 1);
    return 0;
}

int fdatasync(int file) { return fsync(file); }
