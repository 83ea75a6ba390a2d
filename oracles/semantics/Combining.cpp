#include "oracles/semantics/Combining.h"

#include "oracles/tensor/ElementLimit.h"

#include <map>
#include <numeric>

using namespace assay;

Expr assay::aroundAxes(const Expr &x, int64_t first, int64_t count) {
  return reshape(x, {elementCount(x.shape().take_front(first)),
                     elementCount(x.shape().slice(first, count)),
                     elementCount(x.shape().drop_front(first + count))});
}

Expr assay::middlePositions(Domain &domain, int64_t count) {
  Tensor values = Tensor::allocate(DType::I32, {1, count, 1});
  std::iota(values.data<int32_t>(), values.data<int32_t>() + count, 0);
  return {domain, values};
}

Expr assay::reduceAxes(BinaryFn fn, const Expr &x, Dims axes) {
  if (axes.empty())
    return x;
  Shape shape(x.shape()), order;
  for (int64_t axis : axes)
    shape[axis] = 1;
  // The combined axes move next to the first of them.
  for (int64_t axis = 0; axis < x.rank(); ++axis)
    if (axis == axes.front())
      order.append(axes.begin(), axes.end());
    else if (!llvm::is_contained(axes, axis))
      order.push_back(axis);
  Expr terms = aroundAxes(permute(x, order), axes.front(), axes.size());
  return reshape(
      terms.dim(1) == 1 ? terms : x.wrap(x.domain().reduce(fn, terms)), shape);
}

Expr assay::matmul(const Expr &x, const Expr &y) {
  require(x.dtype() == y.dtype(), "the operands differ in element type");
  require(x.dim(-1) == y.dim(-2), "cannot multiply matrices of shapes " +
                                      toString(x.shape()) + " and " +
                                      toString(y.shape()));
  Shape batch = commonShape(x.shape().drop_back(2), y.shape().drop_back(2));
  auto stackOf = [&](int64_t rows, int64_t columns) {
    Shape shape = batch;
    shape.append({rows, columns});
    return shape;
  };
  Shape shape = stackOf(x.dim(-2), y.dim(-1));
  if (x.size() == 0 || y.size() == 0)
    return broadcast(x.constant(0), shape);
  // One right factor multiplies all the rows of a batch at once.
  if (y.rank() == 2)
    return reshape(x.wrap(x.domain().matmul(aroundAxes(x, 0, x.rank() - 1),
                                            aroundAxes(y, 0))),
                   shape);
  auto stacked = [&](const Expr &factor) {
    int64_t rows = factor.dim(-2), columns = factor.dim(-1);
    return reshape(broadcast(factor, stackOf(rows, columns)),
                   {elementCount(batch), rows, columns});
  };
  return reshape(x.wrap(x.domain().matmul(stacked(x), stacked(y))), shape);
}

void assay::limitIndices(int64_t count) {
  if (count > elementLimit)
    stop(Stop::Limit, "the op reads or writes more than " +
                          llvm::Twine(elementLimit) + " rows");
}

Groups Groups::byOwner(llvm::ArrayRef<int64_t> groupOf, int64_t count) {
  limitIndices(count);
  Groups groups;
  std::vector<int64_t> next(count);
  for (int64_t owner : groupOf)
    if (owner >= 0)
      ++next[owner];
  for (int64_t &slot : next)
    groups.bounds.push_back(groups.bounds.back() +
                            std::exchange(slot, groups.bounds.back()));
  groups.rows.resize(groups.bounds.back());
  for (auto [row, owner] : llvm::enumerate(groupOf))
    if (owner >= 0)
      groups.rows[next[owner]++] = int64_t(row);
  return groups;
}

void Groups::add(int64_t row) {
  limitIndices(int64_t(rows.size()));
  rows.push_back(row);
}

void Groups::endGroup() { bounds.push_back(int64_t(rows.size())); }

Expr assay::reduceGroups(BinaryFn fn, const Expr &matrix,
                         const Groups &groups) {
  Domain &domain = matrix.domain();
  int64_t width = matrix.dim(1);
  Shape shape = {groups.size(), width};
  if (elementCount(shape) == 0)
    return broadcast(matrix.constant(0), shape);
  // Groups of one length make one rectangular reduction.
  std::map<int64_t, std::vector<int64_t>> byLength;
  for (int64_t group = 0; group < groups.size(); ++group)
    byLength[int64_t(groups[group].size())].push_back(group);
  Tensors parts;
  std::vector<int64_t> places(groups.size());
  int64_t done = 0;
  for (const auto &[length, members] : byLength) {
    std::vector<int64_t> starts;
    for (int64_t group : members) {
      places[group] = width * done++;
      for (int64_t row : groups[group])
        starts.push_back(row * width);
    }
    auto count = int64_t(members.size());
    parts.push_back(
        length == 0
            ? domain.broadcast(identityOf(fn, matrix.dtype()), {count, width})
            : domain.reduce(
                  fn, domain.gather(matrix, {count, length, width}, starts)));
  }
  return matrix.wrap(parts.size() == 1 ? parts[0]
                                       : domain.gather(domain.concat(parts, 0),
                                                       shape, places));
}
