testWith(OrdersWorkflow)("declines", ({ mockOf }) => {
  // block: mockOf(PaymentsService)
});
