// The functions of the stock TensorFlow library that the worker calls.

#ifndef ASSAY_TARGETS_TENSORFLOW_WORKER_LIBRARY_H
#define ASSAY_TARGETS_TENSORFLOW_WORKER_LIBRARY_H

#include <cstdint>
#include <dlfcn.h>
#include <link.h>
#include <stdexcept>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

namespace assay::worker {

struct Status;
struct Context;
struct ContextOptions;
struct Op;
struct Handle;
struct HostTensor;
struct Session;
struct SessionOptions;
struct Buffer {
  const char *data;
  size_t size;
};

/// Lets the code from `first` to `last` be patched, if the system allows it.
inline bool makeWritable(uint8_t *first, const uint8_t *last) {
  first -= uintptr_t(first) % getpagesize();
  return mprotect(first, last + 1 - first,
                  PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
}

class Library {
  /// Converts to whichever function pointer it initializes.
  struct Symbol {
    void *address;
    template <typename Function>
    operator Function *() const {
      return reinterpret_cast<Function *>(address);
    }
  };

  static void *checked(void *result) {
    if (!result)
      throw std::runtime_error(dlerror());
    return result;
  }

  void *library;

public:
  /// Throws the loader's message.
  explicit Library(const char *path)
      : library(checked(dlopen(path, RTLD_LAZY | RTLD_GLOBAL))) {}

  /// Null if no library exports it.
  uint8_t *findCode(const char *name) const {
    return static_cast<uint8_t *>(dlsym(library, name));
  }
  /// What the addresses in the library's symbol table count from.
  uint8_t *base() const {
    link_map *loaded = nullptr;
    dlinfo(library, RTLD_DI_LINKMAP, static_cast<void *>(&loaded));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives a number.
    return reinterpret_cast<uint8_t *>(loaded->l_addr);
  }
  Symbol find(const char *name) const {
    return {checked(dlsym(library, name))};
  }

  std::string (*runPassPipeline)(const std::string &, const std::string &, bool,
                                 Status *) =
      find("_ZN10tensorflow27ExperimentalRunPassPipelineERKNSt7__cxx1112basic_"
           "stringIcSt11char_traitsIcESaIcEEES7_bP10TSL_Status");
  const char *(*version)() = find("TF_Version");
  Buffer *(*allOps)() = find("TF_GetAllOpList");
  Buffer *(*kernelsOf)(const char *,
                       Status *) = find("TF_GetRegisteredKernelsForOp");

  Status *(*newStatus)() = find("TF_NewStatus");
  void (*setStatus)(Status *, int, const char *) = find("TF_SetStatus");
  int (*code)(Status *) = find("TF_GetCode");
  const char *(*message)(Status *) = find("TF_Message");

  HostTensor *(*allocateTensor)(int, const int64_t *, int,
                                size_t) = find("TF_AllocateTensor");
  char *(*tensorData)(HostTensor *) = find("TF_TensorData");
  size_t (*tensorBytes)(HostTensor *) = find("TF_TensorByteSize");
  size_t (*typeSize)(int) = find("TF_DataTypeSize");
  void (*deleteTensor)(HostTensor *) = find("TF_DeleteTensor");

  ContextOptions *(*newContextOptions)() = find("TFE_NewContextOptions");
  Context *(*newContext)(ContextOptions *, Status *) = find("TFE_NewContext");
  Handle *(*newHandle)(HostTensor *, Status *) = find("TFE_NewTensorHandle");
  int (*handleType)(Handle *) = find("TFE_TensorHandleDataType");
  int (*handleRank)(Handle *, Status *) = find("TFE_TensorHandleNumDims");
  int64_t (*handleDim)(Handle *, int, Status *) = find("TFE_TensorHandleDim");
  HostTensor *(*resolve)(Handle *, Status *) = find("TFE_TensorHandleResolve");
  void (*deleteHandle)(Handle *) = find("TFE_DeleteTensorHandle");

  Op *(*newOp)(Context *, const char *, Status *) = find("TFE_NewOp");
  void (*setAttr)(Op *, const char *, const void *, size_t,
                  Status *) = find("TFE_OpSetAttrValueProto");
  void (*addInput)(Op *, Handle *, Status *) = find("TFE_OpAddInput");
  void (*addInputList)(Op *, Handle **, int,
                       Status *) = find("TFE_OpAddInputList");
  void (*execute)(Op *, Handle **, int *, Status *) = find("TFE_Execute");
  void (*deleteOp)(Op *) = find("TFE_DeleteOp");

  // This form of session takes a GraphDef as it is, without shape inference.
  SessionOptions *(*newSessionOptions)() = find("TF_NewSessionOptions");
  void (*setConfig)(SessionOptions *, const void *, size_t,
                    Status *) = find("TF_SetConfig");
  void (*deleteSessionOptions)(SessionOptions *) =
      find("TF_DeleteSessionOptions");
  Session *(*newSession)(SessionOptions *,
                         Status *) = find("TF_NewDeprecatedSession");
  void (*extendGraph)(Session *, const void *, size_t,
                      Status *) = find("TF_ExtendGraph");
  void (*run)(Session *, Buffer *, const char **, HostTensor **, int,
              const char **, HostTensor **, int, const char **, int, Buffer *,
              Status *) = find("TF_Run");
  void (*deleteSession)(Session *,
                        Status *) = find("TF_DeleteDeprecatedSession");
};

} // namespace assay::worker

#endif // ASSAY_TARGETS_TENSORFLOW_WORKER_LIBRARY_H
