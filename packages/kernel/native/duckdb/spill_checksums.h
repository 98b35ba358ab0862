#pragma once

namespace kernel {

// From now on, a block that DuckDB reads back from a spill file must be what it wrote there.
void ChecksumSpills();

}  // namespace kernel
