/* The system calls that measure and reserve room on a disk. */
#include "journal/sqlite/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

int64_t ms_disk_free(int file) {
    struct statvfs disk;
    /* A file system that has no fixed size reports no blocks at all. */
    if (fstatvfs(file, &disk) != 0 || disk.f_blocks == 0 ||
        disk.f_bavail > MS_DISK_UNLIMITED / disk.f_frsize)
        return MS_DISK_UNLIMITED;
    return (int64_t)(disk.f_bavail * disk.f_frsize);
}

int64_t ms_disk_held(int file) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return 0;
    const int64_t allocated = (int64_t)status.st_blocks * S_BLKSIZE;
    return allocated > status.st_size ? allocated : status.st_size;
}

bool ms_disk_reserve(int file, int64_t size) {
    struct stat status;
    if (fstat(file, &status) != 0 || size <= status.st_size)
        return true;
    /* Some file systems cannot set room aside. On those, only what is free can be relied on. */
    return fallocate(file, FALLOC_FL_KEEP_SIZE, status.st_size, size - status.st_size) == 0 ||
           (errno != ENOSPC && errno != EDQUOT);
}

int64_t ms_disk_length(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? status.st_size : -1;
}

void ms_disk_lengthen(int file, int64_t size) {
    const int64_t length = ms_disk_length(file);
    if (length >= 0 && length < size)
        (void)!ftruncate(file, size);
}
