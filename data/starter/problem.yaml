problem_format_version: 2025-09
# Change the name to the problem's title. Keep the uuid: judges know the problem by it.
name: starter
uuid: 00000000-0000-0000-0000-000000000000
# Say who wrote it, and who may use it: cc0, cc by, cc by-sa, educational or permission.
credits: The jury
license: permission
limits:
  # In seconds. `snakejudge check` says whether it suits the submissions.
  time_limit: 1.0
