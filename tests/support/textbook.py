"""The BFS that people write: the tests' oracle and the benchmarks' "pure Python"."""

from collections import deque


def textbook_bfs(grid, start, goal):
    rows, cols = len(grid), len(grid[0])
    parent = {start: None}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = parent[cell]
            return path[::-1]
        for drow, dcol in (0, 1), (1, 0), (0, -1), (-1, 0):
            row, col = cell[0] + drow, cell[1] + dcol
            inside = 0 <= row < rows and 0 <= col < cols
            if inside and grid[row][col] == 0 and (row, col) not in parent:
                parent[row, col] = cell
                queue.append((row, col))
    return None
