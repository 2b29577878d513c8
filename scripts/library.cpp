// The steps of library.rs, against libMLIR.

#include <chrono>
#include <cstdio>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

constexpr size_t rounds = 25;

template <class Work> static void step(const char *name, Work work) {
  auto start = std::chrono::steady_clock::now();
  size_t count = work();
  std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::printf("%s\t%.9f\t%zu\n", name, taken.count(), count);
}

template <class Test> static size_t countOps(ModuleOp module, Test test) {
  size_t count = 0;
  module.walk([&](Operation *op) { count += test(op); });
  return count;
}

static size_t build(ModuleOp module, size_t functions) {
  OpBuilder b(module.getContext());
  Location loc = b.getUnknownLoc();
  Type i32 = b.getI32Type();
  FunctionType signature = b.getFunctionType(i32, i32);
  for (size_t n = 0; n < functions; ++n) {
    b.setInsertionPointToEnd(module.getBody());
    Block *body = func::FuncOp::create(b, loc, "f" + std::to_string(n), signature).addEntryBlock();
    b.setInsertionPointToEnd(body);
    Value value = body->getArgument(0);
    for (size_t round = 0; round < rounds; ++round) {
      Value constant = arith::ConstantOp::create(b, loc, b.getIntegerAttr(i32, round));
      Value sum = arith::AddIOp::create(b, loc, value, constant);
      Value product = arith::MulIOp::create(b, loc, sum, value);
      std::string callee = "f" + std::to_string((n * 31 + round) % functions);
      value = func::CallOp::create(b, loc, callee, i32, product).getResult(0);
    }
    func::ReturnOp::create(b, loc, value);
  }
  return functions;
}

static size_t replaceProducts(ModuleOp module) {
  std::vector<arith::MulIOp> products;
  module.walk([&](arith::MulIOp op) { products.push_back(op); });
  for (arith::MulIOp product : products) {
    OpBuilder b(product);
    product.replaceAllUsesWith(arith::SubIOp::create(b, product.getLoc(), product.getLhs(), product.getRhs()).getResult());
    product.erase();
  }
  return products.size();
}

int main(int argc, char **argv) {
  size_t functions = argc > 1 ? std::stoul(argv[1]) : 10000;
  MLIRContext cx(MLIRContext::Threading::DISABLED);
  cx.loadDialect<arith::ArithDialect, func::FuncDialect>();
  ModuleOp module = ModuleOp::create(UnknownLoc::get(&cx));

  step("Build", [&] { return build(module, functions); });
  step("Verify", [&] { return succeeded(verify(module)); });
  step("Walk, and cast each op", [&] { return countOps(module, [](Operation *op) { return isa<arith::AddIOp>(op); }); });
  step("Ask for effects", [&] { return countOps(module, isMemoryEffectFree); });
  step("Resolve calls through their interface", [&] {
    SymbolTableCollection tables;
    return countOps(module, [&](Operation *op) {
      auto call = dyn_cast<CallOpInterface>(op);
      return call && call.resolveCallableInTable(&tables);
    });
  });
  step("Find the uses of all symbols", [&] {
    SymbolTableCollection tables;
    SymbolUserMap users(tables, module);
    size_t count = 0;
    for (Operation &symbol : *module.getBody())
      count += users.getUsers(&symbol).size();
    return count;
  });
  step("Replace a quarter of the ops", [&] { return replaceProducts(module); });
  step("Clone and erase", [&] {
    module.clone().erase();
    return 1;
  });
}
