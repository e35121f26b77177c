/* Adds 2 ms to each call that waits for the disk. */
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { DELAY_MICROS = 2000 };

int fsync(int file) {
    usleep(DELAY_MICROS);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    usleep(DELAY_MICROS);
    return syscall(SYS_fdatasync, file);
}

int msync(void *address, size_t length, int flags) {
    usleep(DELAY_MICROS);
    return syscall(SYS_msync, address, length, flags);
}
