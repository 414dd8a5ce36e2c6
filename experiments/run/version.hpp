#pragma once

namespace playout {

const char* version();

/// The commit that this program was built from, or "unknown" outside a git checkout.
const char* commit();

}  // namespace playout
