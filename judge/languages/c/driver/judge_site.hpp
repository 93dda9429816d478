// What a site such as LeetCode puts before a solution. The compiler gets a macro for each type that
// the solution does not define itself.

#pragma once

using namespace std;

#ifdef JUDGE_SUPPLIES_ListNode
struct ListNode {
  int val;
  ListNode* next;
  ListNode(int value = 0, ListNode* rest = nullptr) : val(value), next(rest) {}
};
#endif

#ifdef JUDGE_SUPPLIES_TreeNode
struct TreeNode {
  int val;
  TreeNode* left;
  TreeNode* right;
  TreeNode(int value = 0, TreeNode* first = nullptr, TreeNode* second = nullptr)
      : val(value), left(first), right(second) {}
};
#endif
