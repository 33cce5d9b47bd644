"""The linear map from features to voxels, and its leave-two-out test."""
