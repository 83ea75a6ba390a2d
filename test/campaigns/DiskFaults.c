// Preloaded, it counts a program's writes to files and its renames. At step
// KILL_AT it kills the program, and from step FULL_AT on the disk is full.

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum Fault { None, Kill, Full };

static int reached(long step, const char *variable) {
  const char *limit = getenv(variable);
  return limit && step >= strtol(limit, NULL, 10);
}

static enum Fault takeStep(void) {
  static _Atomic long steps = 0;
  long step = ++steps;
  if (reached(step, "KILL_AT"))
    return Kill;
  return reached(step, "FULL_AT") ? Full : None;
}

static int strike(enum Fault fault) {
  if (fault == Kill)
    kill(getpid(), SIGKILL);
  errno = ENOSPC;
  return -1;
}

ssize_t write(int descriptor, const void *data, size_t size) {
  struct stat status;
  int isOnDisk = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                 status.st_nlink > 0;
  enum Fault fault = isOnDisk ? takeStep() : None;
  ssize_t written =
      syscall(SYS_write, descriptor, data, fault == None ? size : size / 2);
  return fault == None ? written : strike(fault);
}

int rename(const char *from, const char *to) {
  enum Fault fault = takeStep();
  return fault == None ? renameat(AT_FDCWD, from, AT_FDCWD, to) : strike(fault);
}
