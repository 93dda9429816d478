#pragma once

namespace judge {

// A function of a library that is loaded on first use. Linking it would load it, and all that it
// needs, at the start of every command, which takes longer than judging one case.
class LazySymbol {
 public:
  // `purpose` starts the error if the library is missing.
  LazySymbol(const char* library, const char* name, const char* purpose);

  template <class Function>
  operator Function*() const {
    return reinterpret_cast<Function*>(address_);
  }

 private:
  void* address_;
};

}  // namespace judge
